/* erode, dilate, open and close on one channel of 16 bits or floats. Floats are picked as keys, and
 * NaN becomes the key that loses to every other, which is a NaN's too. */
#include "backends/cpu/deep_stencil.h"
#include "filters/morphology/cpu.h"

static void make_keys(const fsc_window *window, uint8_t *row)
{
    const fsc_morphology_settings *settings = window->data;
    const uint32_t losing_nan = settings->erode ? 0x7FFFFFFF : 0xFFFFFFFF;
    const int bytes = (window->width + 2 * settings->radius) * (int)sizeof(float);
    for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_store(row + x, fsc_flip_keys(fsc_replace_nans(fsc_load_floats(row + x), losing_nan)));
    }
}

/* The last sweep of the widening hands over the result. */
FSC_INLINE void pick_in_element(fsc_window window, fsc_output output, picking how)
{
    const int length = pick_from_rows(window, how);
    const int third = (length + 2) / 3;
    const int gain = length - third;
    widen(window.result, window.width + gain, third, how);
    for (int x = 0; x < bytes_of(window.width, how); x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(output, x);
        const uint8_t *run = window.result + x;
        const fsc_u8s pair = pick(fsc_load(run), fsc_load(run + bytes_of(gain / 2, how)), how);
        const fsc_u8s keys = pick(pair, fsc_load(run + bytes_of(gain, how)), how);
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
        .prepare = floats ? make_keys : NULL,
        .filter = floats ? pick_f32 : pick_u16,
        .data = settings,
        .radius = settings->radius,
        .border = FSC_BORDER_REPLICATE,
        .state_rows = 1,
    };
    return fsc_deep_stencil_run(&stencil, job, cpu, error);
}
