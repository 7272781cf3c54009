/* A worker's frames, which are kept between images since fresh pages are slow. They are not pinned:
 * pinning is slow, and a transfer is short beside the codecs either way. */
#ifndef CLI_BATCH_FRAMES_H
#define CLI_BATCH_FRAMES_H

#include <filterscope/context.h>

typedef enum batch_frame_use {
    BATCH_FRAME_SOURCE,
    BATCH_FRAME_FILTERED,
    BATCH_FRAME_CONVERTED,
    BATCH_FRAME_USES
} batch_frame_use;

/* A zeroed struct is empty. */
typedef struct batch_frames {
    fsc_context *gpu; /* in whose memory they are; NULL for the host's */
    fsc_frame kept[BATCH_FRAME_USES];
} batch_frames;

static inline fsc_memory batch_frames_memory(const batch_frames *frames)
{
    return frames->gpu ? FSC_MEMORY_CUDA : FSC_MEMORY_HOST;
}

/* Gives a frame that is good until the next call for that use, with no gap between its rows. */
fsc_status batch_frames_get(batch_frames *frames, batch_frame_use use, int width, int height,
                            fsc_format format, fsc_frame *frame, fsc_error *error);
void batch_frames_release(batch_frames *frames);

#endif
