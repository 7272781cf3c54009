/* What the commands need to know of formats, and of the samples of frames in host memory. */
#ifndef CLI_COMMON_SAMPLES_H
#define CLI_COMMON_SAMPLES_H

#include <filterscope/context.h>

/* How many rows of memory one row of the picture takes: 1 unless the format is planar. */
int samples_plane_count(fsc_format format);
size_t samples_bytes(fsc_sample sample);
/* All of a pixel's bytes, in every plane. */
size_t samples_pixel_bytes(fsc_format format);
/* "8-bit", "16-bit" or "float". */
const char *samples_name(fsc_sample sample);

static inline const void *samples_row(const fsc_frame *frame, int y)
{
    return (const uint8_t *)frame->pixels + (size_t)y * frame->stride;
}

static inline float samples_read(const void *row, fsc_sample sample, size_t index)
{
    return sample == FSC_SAMPLE_F32   ? ((const float *)row)[index]
           : sample == FSC_SAMPLE_U16 ? (float)((const uint16_t *)row)[index]
                                      : (float)((const uint8_t *)row)[index];
}

/* Makes an RGBA frame a grey one, in its own memory, if that loses nothing. Returns whether the
 * frame is now grey. */
bool samples_narrow_to_grey(fsc_frame *frame);

/* Makes `frame`, which may be zeroed, one of this size and format, unless it is that already. */
fsc_status samples_remake_frame(fsc_context *context, int width, int height, fsc_format format,
                                fsc_memory memory, fsc_frame *frame, fsc_error *error);

#endif
