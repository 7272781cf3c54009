/* Chooses what `apply` writes: the format of the saved frame, from --depth, the output's file
 * format and the chain's result. */
#ifndef CLI_BATCH_RESULT_DEPTH_H
#define CLI_BATCH_RESULT_DEPTH_H

#include "cli/batch/request.h"

typedef struct batch_target {
    fsc_format saved;
    save_options save; /* with the saved frame's units */
    /* What the chain writes: the saved frame, or one that is looked at and then converted. */
    fsc_format filtered;
    fsc_units filtered_units;
    bool converted;
} batch_target;

/* Refuses an output that cannot hold --depth, as far as is known before an image is read. */
fsc_status batch_depth_check(const batch_request *request, const char *output, fsc_error *error);

/* Looks at no pixels. FSC_ERROR_CONFIG if the output cannot hold the result. */
fsc_status batch_depth_choose(const batch_request *request, const char *output,
                              const image *picture, batch_target *target, fsc_error *error);

/* The most memory that an image of this format needs, for each of its pixels. */
size_t batch_depth_pixel_bytes(const batch_request *request, fsc_format source);

#endif
