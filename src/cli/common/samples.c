#include "cli/common/samples.h"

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
