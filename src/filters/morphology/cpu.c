/* erode, dilate, open and close on 8 bits. */
#include "filters/morphology/cpu.h"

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

FSC_TUNED_CPU(morphology)
{
    const fsc_morphology_settings *settings = job->settings;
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
