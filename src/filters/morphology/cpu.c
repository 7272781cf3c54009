/* erode, dilate, open and close on 8 bits. */
#include "filters/morphology/cpu.h"

#include "backends/cpu/pixel_stencil.h"

FSC_INLINE void pick_in_element(const fsc_window *window, picking how)
{
    widen(window->result, window->width, pick_from_rows(*window, how), how);
}

static void erode_row(const fsc_window *window)
{
    pick_in_element(window, (picking){FSC_SAMPLE_U8, true});
}

static void dilate_row(const fsc_window *window)
{
    pick_in_element(window, (picking){FSC_SAMPLE_U8, false});
}

FSC_INLINE fsc_u8s pick_in_run(const uint8_t *run, picking how)
{
    return pick(pick(fsc_load(run), fsc_load(run + FSC_PIXEL_BYTES), how),
                fsc_load(run + 2 * FSC_PIXEL_BYTES), how);
}

FSC_INLINE void pick_in_squares(const fsc_window *window, const fsc_output *outputs, picking how)
{
    const fsc_output upper = outputs[0];
    const fsc_output lower = outputs[1];
    const int bytes = window->width * FSC_PIXEL_BYTES;
    const uint8_t *rows[4];
    memcpy(rows, window->rows, sizeof rows);
    for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(upper, x);
        fsc_output_prefetch(lower, x);
        const fsc_u8s shared =
            pick(pick_in_run(rows[1] + x, how), pick_in_run(rows[2] + x, how), how);
        const fsc_u8s above = pick(shared, pick_in_run(rows[0] + x, how), how);
        const fsc_u8s below = pick(shared, pick_in_run(rows[3] + x, how), how);
        fsc_output_put(upper, x, fsc_with_middle_alphas(above, rows[1] + x));
        fsc_output_put(lower, x, fsc_with_middle_alphas(below, rows[2] + x));
    }
}

static void erode_pixels(const fsc_window *window, const fsc_output *outputs)
{
    pick_in_squares(window, outputs, (picking){FSC_SAMPLE_U8, true});
}

static void dilate_pixels(const fsc_window *window, const fsc_output *outputs)
{
    pick_in_squares(window, outputs, (picking){FSC_SAMPLE_U8, false});
}

FSC_TUNED_CPU(morphology)
{
    const fsc_morphology_settings *settings = job->settings;
    if (settings->radius == 1 && settings->rect && fsc_suits_pixel_stencil(job)) {
        return fsc_pixel_stencil_run(settings->erode ? erode_pixels : dilate_pixels, job, cpu,
                                     error);
    }
    const fsc_stencil stencil = {
        .filter = settings->erode ? erode_row : dilate_row,
        .data = settings,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = FSC_BORDER_REPLICATE,
        .symmetric = settings->rect,
        .state_rows = 1,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}
