/* What `apply` was asked to do, checked and shared by its two kinds of work. */
#ifndef CLI_BATCH_REQUEST_H
#define CLI_BATCH_REQUEST_H

#include "cli/common/command.h"
#include "io/save.h"

typedef struct apply_request {
    const invocation *call;
    const fsc_chain *chain;
    const char *output;
    bool to_folder;
    const char *list; /* --files-from, or NULL */
    bool recursive;
    bool skip_existing;
    int shard; /* from 0 */
    int shard_count;
    int jobs; /* 0 chooses */
    save_options save;
    int raw_width; /* 0 unless it is video */
    int raw_height;
} apply_request;

/* Filters image files: one, or any number into a folder. */
fsc_status apply_batch(const apply_request *request, fsc_error *error);
/* Filters raw video. */
fsc_status apply_video(const apply_request *request, fsc_error *error);

#endif
