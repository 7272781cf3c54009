/* The adaptive threshold on the CPU: box's row, compared with the luma. */
#include "filters/box/cpu.h"
#include "kernels/adaptive_threshold/settings.h"

typedef struct comparison {
    fsc_box square;
    int offset;
} comparison;

static void adaptive_row(const fsc_window *shared)
{
    fsc_box_row(shared);
    const fsc_window window = *shared;
    const comparison with = *(const comparison *)window.data;
    const uint8_t *centre = window.rows[with.square.radius] + with.square.radius;
    const int16_t offset = (int16_t)with.offset;
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const fsc_u8s luma = fsc_load(centre + x);
        const fsc_u8s means = fsc_load(window.result + x);
        const fsc_i16s even = (fsc_i16s)(fsc_even(means) - fsc_even(luma)) < offset;
        const fsc_i16s odd = (fsc_i16s)(fsc_odd(means) - fsc_odd(luma)) < offset;
        fsc_store(window.result + x, fsc_join_two((fsc_u16s)even >> 8, (fsc_u16s)odd >> 8));
    }
}

FSC_TUNED_CPU(adaptive_threshold)
{
    const fsc_adaptive_settings *settings = job->settings;
    const comparison with = {fsc_box_for(settings->radius), (int)settings->offset};
    const fsc_stencil stencil = {
        .filter = adaptive_row,
        .data = &with,
        .input = FSC_INPUT_LUMA,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = FSC_BORDER_REPLICATE,
        .state_rows = FSC_BOX_STATE_ROWS,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}
