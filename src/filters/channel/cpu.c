/* One channel on the CPU. */
#include "filters/channel/cpu.h"

#include "kernels/channel/settings.h"

/* A stencil's rows hold the colours alone, so the alpha comes from the frame. */
static void copy_alpha(const fsc_window *window, const fsc_plane *source)
{
    const uint8_t *pixels = source->pixels + window->y * source->stride;
    uint8_t *restrict alphas = window->result;
    const ptrdiff_t left = window->x;
    const ptrdiff_t width = window->width;
    if (source->channels == 1) {
        memset(alphas, 255, (size_t)width);
        return;
    }
    for (ptrdiff_t x = 0; x < width; x++) {
        alphas[x] = pixels[4 * (left + x) + 3];
    }
}

FSC_INLINE void take_channel(fsc_window window, int which)
{
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const fsc_hsv colour = fsc_load_hsv(&window, x);
        const fsc_u8s others = which == FSC_CHANNEL_SATURATION ? colour.saturation : colour.value;
        fsc_store_grey(&window, x, which == FSC_CHANNEL_HUE ? colour.hue : others);
    }
}

static void copy_plane(fsc_window window, const uint8_t *plane)
{
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        fsc_store_grey(&window, x, fsc_load(plane + x));
    }
}

static void channel_row(const fsc_window *window)
{
    const fsc_job *job = window->data;
    const int which = ((const fsc_channel_settings *)job->settings)->which;
    switch (which) {
    case FSC_CHANNEL_HUE:
        take_channel(*window, FSC_CHANNEL_HUE);
        break;
    case FSC_CHANNEL_SATURATION:
        take_channel(*window, FSC_CHANNEL_SATURATION);
        break;
    case FSC_CHANNEL_VALUE:
        take_channel(*window, FSC_CHANNEL_VALUE);
        break;
    case FSC_CHANNEL_ALPHA:
        copy_alpha(window, &job->source);
        copy_plane(*window, window->result);
        break;
    default:
        copy_plane(*window, window->rows[0] + (size_t)which * window->colour_gap);
    }
}

FSC_TUNED_CPU(channel)
{
    const fsc_stencil stencil = {.filter = channel_row, .data = job, .input = FSC_INPUT_JOINT};
    return fsc_stencil_run(&stencil, job, cpu, error);
}
