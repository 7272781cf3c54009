/* Sobel on one channel of 16 bits or floats. */
#include "backends/cpu/deep_stencil.h"
#include "kernels/sobel/length.h"
#include "kernels/sobel/settings.h"

/* Samples from `offset` bytes on. Of 16-bit ones, every other: an offset of 2 gives the odd phase.
 * Their sums are whole numbers below 2^24, which floats hold exactly. */
FSC_INLINE fsc_floats samples_at(const uint8_t *row, int offset, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_F32) {
        return fsc_load_floats(row + offset);
    }
    const fsc_u32s pairs = fsc_load_u32(row + (offset & ~3));
    return fsc_to_floats(offset & 2 ? pairs >> 16 : pairs & 0xFFFF);
}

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

FSC_INLINE fsc_floats magnitude(const uint8_t *const rows[3], int offset, fsc_axis axis,
                                fsc_sample sample)
{
    const int size = fsc_sample_bytes(sample);
    fsc_floats differences[3];
    fsc_floats sums[3];
    for (int row = 0; row < 3; row++) {
        const fsc_floats left = samples_at(rows[row], offset, sample);
        const fsc_floats middle = samples_at(rows[row], offset + size, sample);
        const fsc_floats right = samples_at(rows[row], offset + 2 * size, sample);
        differences[row] = right - left;
        sums[row] = (left + right) + (middle + middle);
    }
    const fsc_floats across = (differences[0] + differences[2]) + (differences[1] + differences[1]);
    const fsc_floats down = sums[2] - sums[0];
    if (axis == FSC_AXIS_BOTH) {
        return sample == FSC_SAMPLE_F32 ? lengths(across, down)
                                        : fsc_square_root(across * across + down * down);
    }
    return (fsc_floats)((fsc_u32s)(axis == FSC_AXIS_X ? across : down) & 0x7FFFFFFF);
}

FSC_INLINE void sobel_row(fsc_window window, fsc_output output, fsc_sample sample)
{
    const fsc_axis axis = ((const fsc_sobel_settings *)window.data)->axis;
    const uint8_t *const starts[3] = {window.rows[0], window.rows[1], window.rows[2]};
    for (int x = 0; x < window.width * fsc_sample_bytes(sample); x += FSC_VECTOR_BYTES) {
        const uint8_t *const rows[3] = {starts[0] + x, starts[1] + x, starts[2] + x};
        fsc_output_prefetch(output, x);
        const fsc_floats first = magnitude(rows, 0, axis, sample);
        if (sample == FSC_SAMPLE_F32) {
            fsc_output_put(output, x, fsc_canonical(first));
        } else {
            const fsc_floats odd = magnitude(rows, 2, axis, sample);
            fsc_output_put(output, x,
                           (fsc_u8s)(fsc_round_to_u16(first) | fsc_round_to_u16(odd) << 16));
        }
    }
}

static void sobel_u16(const fsc_window *window, const fsc_output *output)
{
    sobel_row(*window, *output, FSC_SAMPLE_U16);
}

static void sobel_f32(const fsc_window *window, const fsc_output *output)
{
    sobel_row(*window, *output, FSC_SAMPLE_F32);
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
