#include "cli/common/samples.h"

#include <string.h>

int samples_plane_count(fsc_format format)
{
    const fsc_layout layout = fsc_format_layout(format);
    return layout == FSC_LAYOUT_PLANAR_RGBA ? 4 : layout == FSC_LAYOUT_PLANAR_RGB ? 3 : 1;
}

size_t samples_bytes(fsc_sample sample)
{
    return fsc_format_pixel_bytes(fsc_format_of(FSC_LAYOUT_GREY, sample));
}

size_t samples_pixel_bytes(fsc_format format)
{
    return fsc_format_pixel_bytes(format) * (size_t)samples_plane_count(format);
}

const char *samples_name(fsc_sample sample)
{
    static const char *const names[] = {"8-bit", "16-bit", "float"};
    return names[sample];
}

bool samples_narrow_to_grey(fsc_frame *frame)
{
    const fsc_sample sample = fsc_format_sample(frame->format);
    const size_t bytes = samples_bytes(sample);
    const size_t width = (size_t)frame->width;
    if (fsc_format_layout(frame->format) != FSC_LAYOUT_RGBA) {
        return fsc_format_layout(frame->format) == FSC_LAYOUT_GREY;
    }
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *pixel = samples_row(frame, y);
        for (size_t x = 0; x < width; x++, pixel += 4 * bytes) {
            /* Red and green against green and blue. */
            if (memcmp(pixel, pixel + bytes, 2 * bytes) != 0) {
                return false;
            }
        }
    }
    if (!fsc_frame_scan_opaque(frame)) {
        return false;
    }
    uint8_t *grey = frame->pixels;
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *pixel = samples_row(frame, y);
        for (size_t x = 0; x < width; x++, pixel += 4 * bytes, grey += bytes) {
            memmove(grey, pixel, bytes);
        }
    }
    frame->format = fsc_format_of(FSC_LAYOUT_GREY, sample);
    frame->stride = width * bytes;
    frame->opaque = true;
    return true;
}

fsc_status samples_remake_frame(fsc_context *context, int width, int height, fsc_format format,
                                fsc_memory memory, fsc_frame *frame, fsc_error *error)
{
    if (frame->pixels && frame->width == width && frame->height == height &&
        frame->format == format) {
        return FSC_OK;
    }
    fsc_frame_destroy(frame);
    return fsc_frame_create_as(context, width, height, format, memory, frame, error);
}
