/* Many frames of one size and format in one run, such as a tensor of N x H x W x C, or of
 * N x C x H x W in a planar format. A GPU then launches each pass once for all of them, and the CPU
 * gives small frames a thread each. */
#ifndef FILTERSCOPE_BATCH_H
#define FILTERSCOPE_BATCH_H

#include <filterscope/context.h>

FSC_BEGIN_DECLARATIONS

#define FSC_MAX_FRAMES 16777216

/* Where the rest of a batch lies, given its first frame. Both are in bytes, and are multiples of
 * what the frame's own stride must be. */
typedef struct fsc_batch_strides {
    /* From a frame to the next, in either direction. With 0 the one frame serves the whole batch,
     * which a destination cannot do. */
    ptrdiff_t frame;
    /* From a channel to the next, in a planar format. 0 is the stride times the height. */
    size_t channel;
} fsc_batch_strides;

typedef struct fsc_batch {
    size_t size;
    int frames; /* 1 to FSC_MAX_FRAMES */
    fsc_batch_strides source;
    fsc_batch_strides destination; /* its frames may interleave, but share no byte */
    /* One for each of the options' further inputs. With NULL, each is one frame for all. */
    const fsc_batch_strides *inputs;
} fsc_batch;

/* As fsc_run on each frame alone: histograms, levels and objects are each frame's own. `source`,
 * `destination` and the inputs describe the first frames, and an `opaque` flag speaks for all that
 * follow. Every source is read as it was before the run, however the destination overlaps it.
 * Several devices take a share of the frames each. */
FSC_API fsc_status fsc_run_batch(fsc_context *context, const fsc_chain *chain,
                                 const fsc_frame *source, fsc_frame *destination,
                                 const fsc_batch *batch, const fsc_run_options *options,
                                 fsc_error *error);

FSC_END_DECLARATIONS
#endif
