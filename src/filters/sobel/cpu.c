/* Sobel on the CPU, in 16-bit lanes. */
#include "backends/cpu/stencil.h"
#include "filters/common/gradient.h"
#include "kernels/sobel/settings.h"

FSC_INLINE fsc_u16s magnitude(fsc_gradient gradient, fsc_axis axis)
{
    const fsc_u16s white = (fsc_u16s){0} + 255;
    const fsc_u16s x = fsc_min_u16(fsc_absolute(gradient.x), white);
    const fsc_u16s y = fsc_min_u16(fsc_absolute(gradient.y), white);
    if (axis != FSC_AXIS_BOTH) {
        return axis == FSC_AXIS_X ? x : y;
    }
    /* Capped at 255 squared, the sum stays in 16 bits. */
    const fsc_u32s squares = (fsc_u32s)(x * x + fsc_min_u16(y * y, white * white - x * x));
    return (fsc_u16s)(fsc_round(fsc_square_root(fsc_to_floats(squares & 0xFFFF))) |
                      fsc_round(fsc_square_root(fsc_to_floats(squares >> 16))) << 16);
}

static void sobel_row(const fsc_window *shared)
{
    const fsc_window window = *shared;
    const fsc_axis axis = ((const fsc_sobel_settings *)window.data)->axis;
    const uint8_t *rows[3] = {window.rows[0], window.rows[1], window.rows[2]};
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        fsc_gradient phases[2];
        fsc_gradients(rows[0] + x, rows[1] + x, rows[2] + x, phases);
        fsc_store(window.result + x,
                  fsc_join_two(magnitude(phases[0], axis), magnitude(phases[1], axis)));
    }
}

FSC_TUNED_CPU(sobel)
{
    const fsc_sobel_settings *settings = job->settings;
    const fsc_stencil stencil = {
        .filter = sobel_row,
        .data = settings,
        .input = settings->per_channel ? FSC_INPUT_COLOURS : FSC_INPUT_LUMA,
        .radius_x = 1,
        .radius_y = 1,
        .border = settings->border,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}
