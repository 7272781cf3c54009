#include "cli/check/noise.h"

/* Under one block of 16x16, thin both ways, one over and one under a block, whole blocks, and
 * taller than wide as well as wider than tall, which shows a width and a height that were swapped.
 */
static const struct {
    int width;
    int height;
} sizes[CHECK_NOISE_SIZES] = {{1, 1},   {3, 2},   {1, 37},  {37, 1},
                              {17, 15}, {32, 32}, {21, 70}, {67, 35}};

static void write_sample(void *samples, fsc_sample sample, size_t index, float value)
{
    if (sample == FSC_SAMPLE_F32) {
        ((float *)samples)[index] = value;
    } else if (sample == FSC_SAMPLE_U16) {
        ((uint16_t *)samples)[index] = (uint16_t)value;
    } else {
        ((uint8_t *)samples)[index] = (uint8_t)value;
    }
}

fsc_status check_noise_create(const image *model, int index, fsc_frame *frame, fsc_error *error)
{
    const fsc_format format = model->frame.format;
    if (fsc_frame_create_as(NULL, sizes[index].width, sizes[index].height, format, FSC_MEMORY_HOST,
                            frame, error) != FSC_OK) {
        return error->status;
    }
    const fsc_range range = fsc_format_range(format, &model->units);
    const float full_alpha = fsc_format_range(format, NULL).white;
    const size_t channels = fsc_format_layout(format) == FSC_LAYOUT_GREY ? 1 : 4;
    uint32_t noise = 1;
    for (size_t at = 0; at < (size_t)frame->width * (size_t)frame->height * channels; at++) {
        noise = noise * 1664525U + 1013904223U;
        const float value =
            range.black + (range.white - range.black) * (float)(noise >> 16) / 65535;
        write_sample(frame->pixels, fsc_format_sample(format), at,
                     at % channels == 3 ? full_alpha : value);
    }
    frame->opaque = true;
    return FSC_OK;
}
