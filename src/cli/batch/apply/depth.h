/* Chooses what `apply` writes: the format of the saved frame, from --depth, the output's file
 * format and the chain's result. */
#ifndef CLI_BATCH_APPLY_DEPTH_H
#define CLI_BATCH_APPLY_DEPTH_H

#include "cli/batch/apply/request.h"

typedef struct apply_target {
    int width;
    int height;
    fsc_format saved;
    save_options save; /* with the saved frame's units */
    /* What the chain writes: the saved frame, or one that is looked at and then converted. */
    fsc_format filtered;
    fsc_units filtered_units;
    bool converted;
} apply_target;

/* Refuses an output that cannot hold --depth, as far as is known before an image is read. */
fsc_status apply_depth_check(const apply_request *request, const char *output, fsc_error *error);

/* Looks at no pixels. FSC_ERROR_CONFIG if the output cannot hold the result. */
fsc_status apply_depth_choose(const apply_request *request, const char *output,
                              const image *picture, const fsc_result *result, apply_target *target,
                              fsc_error *error);

/* The memory for saving a result of this size and format: its frame, and its encoded form. */
uint64_t apply_depth_bytes(const apply_request *request, const fsc_frame *result);

#endif
