/* What `apply` was asked to do, once its command line is checked. */
#ifndef CLI_BATCH_REQUEST_H
#define CLI_BATCH_REQUEST_H

#include "cli/common/command.h"
#include "io/save.h"

typedef struct batch_request {
    const invocation *call;
    const fsc_chain *chain;
    const char *output;
    bool to_folder;
    const char *list; /* --files-from, or NULL */
    bool recursive;
    bool skip_existing;
    int shard; /* from 0 */
    int shard_count;
    int jobs; /* 0 unless --jobs is given */
    save_options save;
    int raw_width; /* 0 unless it is video */
    int raw_height;
} batch_request;

#endif
