/* What `apply` was asked to do, once its command line is checked. */
#ifndef CLI_BATCH_REQUEST_H
#define CLI_BATCH_REQUEST_H

#include "cli/common/command.h"
#include "io/save.h"

/* --depth. The first three are in the order of fsc_sample. */
typedef enum batch_depth {
    BATCH_DEPTH_8,
    BATCH_DEPTH_16,
    BATCH_DEPTH_FLOAT,
    BATCH_DEPTH_1,
    BATCH_DEPTH_SAME,
    BATCH_DEPTH_DEFAULT
} batch_depth;

/* --pages, from 1. */
typedef struct batch_pages {
    int first;
    int last; /* 0 is each file's last */
    bool given;
} batch_pages;

typedef struct batch_request {
    const invocation *call;
    const fsc_chain *chain;
    fsc_sample deepest; /* that the chain makes of 8 bits */
    const char *output;
    bool to_folder;
    const char *list; /* --files-from, or NULL */
    bool recursive;
    bool skip_existing;
    int shard; /* from 0 */
    int shard_count;
    int jobs; /* 0 unless --jobs is given */
    batch_depth depth;
    batch_pages pages;
    save_options save;
    int raw_width; /* 0 unless it is video */
    int raw_height;
} batch_request;

#endif
