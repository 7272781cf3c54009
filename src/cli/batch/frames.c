#include "cli/batch/frames.h"

fsc_status batch_frames_get(batch_frames *frames, batch_frame_use use, int width, int height,
                            fsc_format format, fsc_frame *frame, fsc_error *error)
{
    fsc_frame *kept = &frames->kept[use];
    const size_t stride = (size_t)width * fsc_format_pixel_bytes(format);
    fsc_status status = FSC_OK;
    if (stride * (size_t)height > kept->stride * (size_t)kept->height) {
        fsc_frame_destroy(kept);
        status = fsc_frame_create_as(frames->gpu, width, height, format,
                                     batch_frames_memory(frames), kept, error);
    }
    *frame = (fsc_frame){.pixels = kept->pixels,
                         .stride = stride,
                         .width = width,
                         .height = height,
                         .format = format,
                         .memory = kept->memory};
    return status;
}

void batch_frames_release(batch_frames *frames)
{
    for (int use = 0; use < BATCH_FRAME_USES; use++) {
        fsc_frame_destroy(&frames->kept[use]);
    }
}
