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

fsc_sample samples_deepest_in(const fsc_chain *chain)
{
    const fsc_frame source = {.width = 1, .height = 1, .stride = 4, .format = FSC_FORMAT_RGBA8};
    fsc_sample deepest = FSC_SAMPLE_U8;
    for (int count = 1; count <= fsc_chain_length(chain); count++) {
        const fsc_run_options options = {.size = sizeof options, .stage_count = count};
        fsc_result result = {.size = sizeof result};
        if (fsc_describe_result(chain, &source, &options, &result, NULL) == FSC_OK &&
            fsc_format_sample(result.format) > deepest) {
            deepest = fsc_format_sample(result.format);
        }
    }
    return deepest;
}

fsc_status samples_describe_result(const fsc_chain *chain, const fsc_frame *source,
                                   const fsc_units *units, fsc_result *result, fsc_error *error)
{
    const fsc_run_options options = {.size = sizeof options, .source_units = *units};
    *result = (fsc_result){.size = sizeof *result};
    return fsc_describe_result(chain, source, &options, result, error);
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
