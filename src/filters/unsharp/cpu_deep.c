/* unsharp on one channel of 16 bits or floats: gaussian's rows, mixed with the source's. */
#include "filters/gaussian/cpu_deep.h"

typedef struct sharpening {
    fsc_gaussian_settings settings; /* first, for the blur */
    fsc_deep_stencil blur;
    const fsc_plane *source;
} sharpening;

FSC_INLINE fsc_floats mixed(const fsc_gaussian_settings *settings, fsc_floats source,
                            fsc_floats blur)
{
    return fsc_multiply_add(source, fsc_splat(settings->source_weight),
                            blur * settings->blur_weight);
}

static void mix_row(const sharpening *work, uint8_t *blurs, const uint8_t *samples, int bytes)
{
    for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
        if (work->source->sample == FSC_SAMPLE_F32) {
            fsc_store(blurs + x, fsc_canonical(mixed(&work->settings, fsc_load_floats(samples + x),
                                                     fsc_load_floats(blurs + x))));
            continue;
        }
        fsc_u32s phases[2];
        for (int phase = 0; phase < 2; phase++) {
            const fsc_u32s source = fsc_load_u32(samples + x) >> (16 * phase) & 0xFFFF;
            const fsc_u32s blur = fsc_load_u32(blurs + x) >> (16 * phase) & 0xFFFF;
            phases[phase] = fsc_round_to_u16(
                mixed(&work->settings, fsc_to_floats(source), fsc_to_floats(blur)));
        }
        fsc_store_u32(blurs + x, phases[0] | phases[1] << 16);
    }
}

/* The source's row goes through the state, which the blur does not keep, so that no vector is read
 * past the frame's edge. */
static void sharpen(const fsc_window *window, const fsc_output *outputs)
{
    const sharpening *work = window->data;
    const fsc_plane *source = work->source;
    const int size = fsc_sample_bytes(source->sample);
    work->blur.filter(window, outputs);
    for (int row = 0; row < fsc_min(work->blur.rows_at_once, source->height - window->y); row++) {
        memcpy(window->state,
               source->pixels + (window->y + row) * source->stride + window->x * size,
               (size_t)window->width * (size_t)size);
        mix_row(work, outputs[row].row, window->state, window->width * size);
    }
}

FSC_TUNED_CPU(unsharp_deep)
{
    const fsc_gaussian_settings *settings = job->settings;
    const sharpening work = {*settings, fsc_deep_gaussian(settings, job->source.sample),
                             &job->source};
    fsc_deep_stencil stencil = work.blur;
    stencil.filter = sharpen;
    stencil.data = &work;
    stencil.fills_rows = true;
    return fsc_deep_stencil_run(&stencil, job, cpu, error);
}
