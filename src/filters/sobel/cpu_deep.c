/* Sobel on one channel of 16 bits or floats. */
#include "backends/cpu/deep_stencil.h"
#include "kernels/sobel/length.h"
#include "kernels/sobel/settings.h"

/* fsc_length in each lane. */
FSC_INLINE fsc_floats lengths(fsc_floats across, fsc_floats down)
{
    const fsc_i32s zero = {0};
    const fsc_i32s larger =
        fsc_max_i32((fsc_i32s)across & FSC_EXPONENT_BITS, (fsc_i32s)down & FSC_EXPONENT_BITS);
    const fsc_i32s unit =
        fsc_min_i32(fsc_max_i32(larger, zero + FSC_LEAST_UNIT), zero + FSC_GREATEST_UNIT);
    const fsc_floats x = across * (fsc_floats)(FSC_RECIPROCAL_UNITS - unit);
    const fsc_floats y = down * (fsc_floats)(FSC_RECIPROCAL_UNITS - unit);
    return fsc_square_root(x * x + y * y) * (fsc_floats)unit;
}

FSC_INLINE fsc_floats magnitude(fsc_floats across, fsc_floats down, fsc_axis axis,
                                fsc_sample sample)
{
    if (axis == FSC_AXIS_BOTH) {
        return sample == FSC_SAMPLE_F32 ? lengths(across, down)
                                        : fsc_square_root(across * across + down * down);
    }
    return (fsc_floats)((fsc_u32s)(axis == FSC_AXIS_X ? across : down) & ~FSC_SIGN_BIT);
}

/* Whole sums are exact in any order, so the even and the odd pixel of a pair share two columns. */
static void sobel_u16(const fsc_window *window, const fsc_output *outputs)
{
    const fsc_output output = *outputs;
    const fsc_axis axis = ((const fsc_sobel_settings *)window->data)->axis;
    const uint8_t *const rows[3] = {window->rows[0], window->rows[1], window->rows[2]};
    for (int x = 0, bytes = 2 * window->width; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(output, x);
        fsc_u32s sums[4];
        fsc_u32s differences[4];
        for (int column = 0; column < 4; column++) {
            fsc_u32s samples[3];
            for (int row = 0; row < 3; row++) {
                const fsc_u32s pairs = fsc_load_u32(rows[row] + x + column / 2 * 4);
                samples[row] = column % 2 ? pairs >> 16 : pairs & 0xFFFF;
            }
            sums[column] = samples[0] + samples[1] + samples[1] + samples[2];
            differences[column] = samples[2] - samples[0];
        }
        const fsc_u32s shared = differences[1] + differences[2];
        fsc_u32s phases[2];
        for (int phase = 0; phase < 2; phase++) {
            const fsc_i32s across = (fsc_i32s)(sums[phase + 2] - sums[phase]);
            const fsc_i32s down =
                (fsc_i32s)(shared + differences[2 * phase] + differences[2 * phase + 1]);
            phases[phase] = fsc_round_to_u16(magnitude(__builtin_convertvector(across, fsc_floats),
                                                       __builtin_convertvector(down, fsc_floats),
                                                       axis, FSC_SAMPLE_U16));
        }
        fsc_output_put(output, x, (fsc_u8s)(phases[0] | phases[1] << 16));
    }
}

/* Floats are summed in the definition's order. */
static void sobel_f32(const fsc_window *window, const fsc_output *outputs)
{
    const fsc_output output = *outputs;
    const fsc_axis axis = ((const fsc_sobel_settings *)window->data)->axis;
    const uint8_t *const rows[3] = {window->rows[0], window->rows[1], window->rows[2]};
    for (int x = 0, bytes = 4 * window->width; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(output, x);
        fsc_floats differences[3];
        fsc_floats sums[3];
        for (int row = 0; row < 3; row++) {
            const fsc_floats left = fsc_load_floats(rows[row] + x);
            const fsc_floats middle = fsc_load_floats(rows[row] + x + 4);
            const fsc_floats right = fsc_load_floats(rows[row] + x + 8);
            differences[row] = right - left;
            sums[row] = (left + right) + (middle + middle);
        }
        const fsc_floats across =
            (differences[0] + differences[2]) + (differences[1] + differences[1]);
        fsc_output_put(output, x,
                       fsc_canonical(magnitude(across, sums[2] - sums[0], axis, FSC_SAMPLE_F32)));
    }
}

FSC_TUNED_CPU(sobel_deep)
{
    const fsc_sobel_settings *settings = job->settings;
    const fsc_deep_stencil stencil = {
        .filter = job->source.sample == FSC_SAMPLE_F32 ? sobel_f32 : sobel_u16,
        .data = settings,
        .radius = 1,
        .border = settings->border,
    };
    return fsc_deep_stencil_run(&stencil, job, cpu, error);
}
