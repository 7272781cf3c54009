/* gaussian on one channel of 16 bits or floats. The definition fixes the order of every sum, so the
 * cost is one fused multiply-add for each tap, and the aim is to load much less often than that.
 *
 * Down the columns, four neighbouring rows of the result share each load. Across, a row is split
 * into four phases (pixels p, p + 4, p + 8...), so that four neighbouring pixels are the same lane
 * of four vectors and share loads in the same way. Rows stay in phases until they are stored. */
#include "filters/gaussian/cpu_deep.h"

enum {
    SHARING = 4,
    /* As many vectors side by side as there are registers for. */
    COLUMNS = FSC_VECTOR_BYTES == 64 ? 4 : 2,
    BLOCK_PIXELS = 4 * FSC_LANES_32,
    MOST_INPUTS = sizeof((fsc_gaussian_settings){0}.weights) / sizeof(float) + SHARING - 1
};

/* Adds input number `input` to the sums from `first` to `last`, for which it is a tap. */
FSC_INLINE void add_input(fsc_floats sums[SHARING][COLUMNS], const uint8_t *values,
                          const float *weights, int input, int first, int last)
{
    for (int sum = first; sum <= last; sum++) {
        const fsc_floats weight = fsc_splat(weights[input - sum]);
        for (int column = 0; column < COLUMNS; column++) {
            sums[sum][column] = fsc_multiply_add(
                fsc_load_floats(values + column * FSC_VECTOR_BYTES), weight, sums[sum][column]);
        }
    }
}

/* results[N][C] is the weighted sum, over the inputs from N on, of their vector C from `x`. */
FSC_INLINE void weigh(uint8_t *const *inputs, int x, const fsc_gaussian_settings *settings,
                      fsc_floats results[SHARING][4])
{
    const int taps = 2 * settings->radius + 1;
    for (int start = 0; start < 4; start += COLUMNS, x += COLUMNS * FSC_VECTOR_BYTES) {
        fsc_floats sums[SHARING][COLUMNS] = {{{0}}};
#pragma GCC unroll 4
        for (int input = 0; input < SHARING - 1; input++) {
            add_input(sums, inputs[input] + x, settings->weights, input, 0, input);
        }
        for (int input = SHARING - 1; input < taps; input++) {
            add_input(sums, inputs[input] + x, settings->weights, input, 0, SHARING - 1);
        }
#pragma GCC unroll 4
        for (int past = 0; past < SHARING - 1; past++) {
            add_input(sums, inputs[taps + past] + x, settings->weights, taps + past, past + 1,
                      SHARING - 1);
        }
        for (int sum = 0; sum < SHARING; sum++) {
            for (int column = 0; column < COLUMNS; column++) {
                results[sum][start + column] = sums[sum][column];
            }
        }
    }
}

/* Leaves the row as blocks of floats, each of them four vectors: one of each phase. */
FSC_INLINE void blur_across(fsc_window window, uint8_t *row, fsc_sample sample)
{
    const fsc_gaussian_settings *settings = window.data;
    const int width = (int)fsc_round_up((size_t)window.width, 4 * BLOCK_PIXELS);
    /* Each phase takes a byte for each pixel. */
    const int span = (int)fsc_align((size_t)width + 2 * (size_t)settings->radius);
    for (int x = 0; x < span; x += BLOCK_PIXELS) {
        fsc_floats ordered[4];
        fsc_floats phases[4];
        for (int part = 0; part < 4; part++) {
            const uint8_t *samples = row + (x + part * FSC_LANES_32) * fsc_sample_bytes(sample);
            ordered[part] = sample == FSC_SAMPLE_F32 ? fsc_load_floats(samples)
                                                     : fsc_to_floats(fsc_load_widened_u16(samples));
        }
        fsc_split_phases(ordered, phases);
        for (int phase = 0; phase < 4; phase++) {
            fsc_store_floats(window.state + phase * span + x, phases[phase]);
        }
    }
    uint8_t *inputs[MOST_INPUTS];
    for (int input = 0; input < 2 * settings->radius + SHARING; input++) {
        inputs[input] = window.state + fsc_phase_offset(input, 4, (size_t)span);
    }
    for (int x = 0; x < width; x += 4 * BLOCK_PIXELS) {
        fsc_floats sums[SHARING][4];
        weigh(inputs, x, settings, sums);
        for (int block = 0; block < 4; block++) {
            for (int phase = 0; phase < 4; phase++, row += FSC_VECTOR_BYTES) {
                fsc_store_floats(row, sums[phase][block]);
            }
        }
    }
}

FSC_INLINE void put_block(fsc_output output, int x, const fsc_floats phases[4], fsc_sample sample)
{
    fsc_floats ordered[4];
    fsc_merge_phases(phases, ordered);
    for (int at = 0; at < BLOCK_PIXELS * fsc_sample_bytes(sample); at += FSC_ALIGNMENT) {
        fsc_output_prefetch(output, x * fsc_sample_bytes(sample) + at);
    }
    for (int part = 0; sample == FSC_SAMPLE_F32 && part < 4; part++) {
        fsc_output_put(output, 4 * x + part * FSC_VECTOR_BYTES, fsc_canonical(ordered[part]));
    }
    for (int part = 0; sample == FSC_SAMPLE_U16 && part < 2; part++) {
        fsc_output_put(output, 2 * x + part * FSC_VECTOR_BYTES,
                       (fsc_u8s)fsc_narrow_to_u16(fsc_round_to_u16(ordered[2 * part]),
                                                  fsc_round_to_u16(ordered[2 * part + 1])));
    }
}

FSC_INLINE void blur_down(fsc_window window, const fsc_output *outputs, fsc_sample sample)
{
    for (int x = 0; x < window.width; x += BLOCK_PIXELS) {
        fsc_floats sums[SHARING][4];
        weigh(window.rows, x * (int)sizeof(float), window.data, sums);
#pragma GCC unroll 4
        for (int row = 0; row < SHARING; row++) {
            put_block(outputs[row], x, sums[row], sample);
        }
    }
}

static void across_u16(const fsc_window *window, uint8_t *row)
{
    blur_across(*window, row, FSC_SAMPLE_U16);
}

static void across_f32(const fsc_window *window, uint8_t *row)
{
    blur_across(*window, row, FSC_SAMPLE_F32);
}

static void down_u16(const fsc_window *window, const fsc_output *outputs)
{
    blur_down(*window, outputs, FSC_SAMPLE_U16);
}

static void down_f32(const fsc_window *window, const fsc_output *outputs)
{
    blur_down(*window, outputs, FSC_SAMPLE_F32);
}

fsc_deep_stencil fsc_deep_gaussian(const fsc_gaussian_settings *settings, fsc_sample sample)
{
    const bool floats = sample == FSC_SAMPLE_F32;
    return (fsc_deep_stencil){
        .prepare = floats ? across_f32 : across_u16,
        .filter = floats ? down_f32 : down_u16,
        .data = settings,
        .radius = settings->radius,
        .border = settings->border,
        .rows_at_once = SHARING,
        .granule = 4 * BLOCK_PIXELS,
        .widens = true,
        .state_rows = 1,
    };
}

FSC_TUNED_CPU(gaussian_deep)
{
    const fsc_deep_stencil stencil = fsc_deep_gaussian(job->settings, job->source.sample);
    return fsc_deep_stencil_run(&stencil, job, cpu, error);
}
