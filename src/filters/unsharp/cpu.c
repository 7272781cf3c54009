/* Unsharp masking on the CPU: the Gaussian's row, weighed against the source's. */
#include "filters/gaussian/cpu.h"

static void unsharp_row(const fsc_window *shared)
{
    fsc_blur_row(shared);
    const fsc_window window = *shared;
    const fsc_gaussian_settings *settings = ((const fsc_blur *)window.data)->settings;
    const fsc_floats source_weight = fsc_splat(settings->source_weight);
    const fsc_floats blur_weight = fsc_splat(settings->blur_weight);
    const uint8_t *centre = window.rows[settings->radius] + settings->radius;
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const fsc_u8s source = fsc_load(centre + x);
        const fsc_u8s blurred = fsc_load(window.result + x);
        fsc_u32s phases[4];
        for (int phase = 0; phase < 4; phase++) {
            phases[phase] = fsc_round_to_bytes(
                fsc_multiply_add(fsc_to_floats(fsc_phase(source, phase)), source_weight,
                                 fsc_to_floats(fsc_phase(blurred, phase)) * blur_weight));
        }
        fsc_store(window.result + x, fsc_join_four(phases));
    }
}

FSC_TUNED_CPU(unsharp)
{
    fsc_blur taps;
    fsc_stencil stencil = fsc_blur_stencil(job->settings, &taps);
    stencil.filter = unsharp_row;
    stencil.input = FSC_INPUT_COLOURS;
    return fsc_stencil_run(&stencil, job, cpu, error);
}
