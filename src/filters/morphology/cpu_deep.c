/* erode, dilate, open and close on one channel of 16 bits or floats. Floats are picked as keys, and
 * NaN becomes the key that loses to every other, which is a NaN's too. */
#include "backends/cpu/deep_stencil.h"
#include "filters/morphology/cpu.h"

/* The last sweep of the widening picks from five runs, and hands over the result. */
FSC_INLINE void pick_in_element(fsc_window window, fsc_output output, picking how)
{
    const int length = pick_from_rows(window, how);
    const int fifth = (length + 4) / 5;
    const int gain = length - fifth;
    widen(window.result, window.width + gain, fifth, how);
    for (int x = 0; x < bytes_of(window.width, how); x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(output, x);
        fsc_u8s keys = fsc_load(window.result + x);
        for (int run = 1; run < 5; run++) {
            keys = pick(keys, fsc_load(window.result + x + bytes_of(run * gain / 4, how)), how);
        }
        fsc_output_put(output, x,
                       how.sample == FSC_SAMPLE_F32
                           ? fsc_canonical((fsc_floats)fsc_flip_keys((fsc_u32s)keys))
                           : keys);
    }
}

FSC_INLINE void pick_row(const fsc_window *window, fsc_output output, fsc_sample sample)
{
    if (((const fsc_morphology_settings *)window->data)->erode) {
        pick_in_element(*window, output, (picking){sample, true});
    } else {
        pick_in_element(*window, output, (picking){sample, false});
    }
}

static void pick_u16(const fsc_window *window, const fsc_output *output)
{
    pick_row(window, *output, FSC_SAMPLE_U16);
}

static void pick_f32(const fsc_window *window, const fsc_output *output)
{
    pick_row(window, *output, FSC_SAMPLE_F32);
}

FSC_TUNED_CPU(morphology_deep)
{
    const fsc_morphology_settings *settings = job->settings;
    const bool floats = job->source.sample == FSC_SAMPLE_F32;
    const fsc_deep_stencil stencil = {
        .nan_bits = settings->erode ? 0x7FFFFFFF : 0xFFFFFFFF,
        .filter = floats ? pick_f32 : pick_u16,
        .data = settings,
        .radius = settings->radius,
        .border = FSC_BORDER_REPLICATE,
        .state_rows = 1,
    };
    return fsc_deep_stencil_run(&stencil, job, cpu, error);
}
