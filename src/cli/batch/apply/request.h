/* What `apply` was asked to do, once its command line is checked. */
#ifndef CLI_BATCH_APPLY_REQUEST_H
#define CLI_BATCH_APPLY_REQUEST_H

#include "cli/batch/request.h"
#include "io/save.h"

/* --depth. The first three are in the order of fsc_sample. */
typedef enum apply_depth {
    APPLY_DEPTH_8,
    APPLY_DEPTH_16,
    APPLY_DEPTH_FLOAT,
    APPLY_DEPTH_1,
    APPLY_DEPTH_SAME,
    APPLY_DEPTH_DEFAULT
} apply_depth;

typedef struct apply_request {
    batch_request batch;
    const char *output;
    bool to_folder;
    apply_depth depth;
    save_options save;
    int raw_width; /* 0 unless it is video */
    int raw_height;
} apply_request;

#endif
