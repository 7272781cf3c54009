/* --fast-jpeg: one worker's JPEG files are decoded in its GPU's memory, and their results may be
 * encoded there. A file that cannot go that way goes the usual one. */
#ifndef CLI_BATCH_FAST_JPEG_H
#define CLI_BATCH_FAST_JPEG_H

#include "cli/batch/device/contexts.h"
#include "cli/batch/frames.h"
#include "cli/batch/progress.h"
#include "io/nvjpeg/gpu_jpeg.h"

#include <stdatomic.h>

/* Starts with all but the first three fields zero. */
typedef struct batch_fast_jpeg {
    batch_contexts *contexts;
    batch_progress *progress;
    atomic_bool *given_up; /* by any worker, who then said why */
    gpu_jpeg *codec;
    batch_frames frames;    /* on the GPU */
    const uint8_t *encoded; /* the codec's last file */
    size_t encoded_size;
} batch_fast_jpeg;

/* Whether files should be offered to it. */
bool batch_fast_jpeg_is_on(const batch_fast_jpeg *self);

/* As the `decode_jpeg` of image_options. The frame is good until the next call. */
fsc_status batch_fast_jpeg_decode(batch_fast_jpeg *self, const plain_jpeg *file, fsc_frame *frame,
                                  fsc_error *error);

/* Frees its memory on the host and the GPU. It can still be used. */
void batch_fast_jpeg_release(batch_fast_jpeg *self);

#endif
