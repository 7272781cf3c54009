/* box on one channel of 16 bits: running sums down the columns, and then totals of those across.
 * cpu_floats.c takes floats. */
#include "filters/box/cpu_deep.h"

#include "kernels/box/settings.h"

/* (sum + area / 2) / area as ((sum + bias) * multiplier) >> (32 + shift). The multiplier is rounded
 * to the nearest, which is close enough for sums of 16 bits because 2^shift >= area / 2. If that
 * rounds it down, the bias has an extra 1. */
typedef struct divider {
    uint32_t bias;
    uint32_t multiplier;
    int shift;
} divider;

typedef struct box {
    int radius;
    divider by_area;
} box;

static divider divider_for(uint32_t area)
{
    int shift = 0;
    while ((2U << shift) < area) {
        shift++;
    }
    const uint64_t scale = (uint64_t)1 << (32 + shift);
    const bool up = scale % area > area / 2;
    return (divider){area / 2 + !up, (uint32_t)(scale / area + up), shift};
}

/* The state is two phases of column sums, then two of their totals along the row. */
enum { TOTALS_ROW = 2, STATE_ROWS = 4 };

static void start_columns(fsc_window window, int bytes, int side)
{
    for (int row = 0; row < side - 1; row++) {
        for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
            const fsc_u32s pairs = fsc_load_u32(window.rows[row] + x);
            uint8_t *even = window.state + x;
            fsc_store_u32(even, fsc_load_u32(even) + (pairs & 0xFFFF));
            fsc_store_u32(even + window.pitch, fsc_load_u32(even + window.pitch) + (pairs >> 16));
        }
    }
}

/* Between steps the columns lack their last row. Each total is of the columns before its own, and
 * may wrap round, since only differences are used. */
static void total_columns(fsc_window window, fsc_output output, int bytes, int side)
{
    const uint8_t *top = window.rows[0];
    const uint8_t *bottom = window.rows[side - 1];
    fsc_u32s carried = {0};
    for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(output, x);
        uint8_t *state = window.state + x;
        const fsc_u32s added = fsc_load_u32(bottom + x);
        const fsc_u32s dropped = fsc_load_u32(top + x);
        const fsc_u32s even = fsc_load_u32(state) + (added & 0xFFFF);
        const fsc_u32s odd = fsc_load_u32(state + window.pitch) + (added >> 16);
        fsc_store_u32(state, even - (dropped & 0xFFFF));
        fsc_store_u32(state + window.pitch, odd - (dropped >> 16));
        const fsc_u32s running = fsc_running_sum(even + odd);
        const fsc_u32s before_odd = carried + running - odd;
        fsc_store_u32(state + TOTALS_ROW * window.pitch, before_odd - even);
        fsc_store_u32(state + (TOTALS_ROW + 1) * window.pitch, before_odd);
        carried += fsc_splat_last(running);
    }
}

FSC_INLINE fsc_u32s divide(fsc_u32s sum, divider by)
{
    return fsc_multiply_high_u32(sum + by.bias, by.multiplier) >> by.shift;
}

static void box_u16(const fsc_window *shared, const fsc_output *outputs)
{
    const fsc_window window = *shared;
    const fsc_output output = *outputs;
    const box square = *(const box *)window.data;
    const int side = 2 * square.radius + 1;
    const int bytes = 2 * (window.width + side);
    if (window.step == 0) {
        start_columns(window, bytes, side);
    }
    total_columns(window, output, bytes, side);
    const uint8_t *even = window.state + TOTALS_ROW * window.pitch;
    const uint8_t *odd = even + window.pitch;
    for (int x = 0; x < 2 * window.width; x += FSC_VECTOR_BYTES) {
        const fsc_u32s first = fsc_load_u32(odd + x + 2 * (side - 1)) - fsc_load_u32(even + x);
        const fsc_u32s second = fsc_load_u32(even + x + 2 * (side + 1)) - fsc_load_u32(odd + x);
        fsc_output_put(
            output, x,
            (fsc_u8s)(divide(first, square.by_area) | divide(second, square.by_area) << 16));
    }
}

/* A sum of whole pairs is the even samples' sum plus 65536 times the odd ones', so it gives both
 * with no masking. */
FSC_INLINE void columns_of_3(const uint8_t *const rows[3], int x, fsc_u32s *even, fsc_u32s *odd)
{
    const fsc_u32s pairs[3] = {fsc_load_u32(rows[0] + x), fsc_load_u32(rows[1] + x),
                               fsc_load_u32(rows[2] + x)};
    *odd = (pairs[0] >> 16) + (pairs[1] >> 16) + (pairs[2] >> 16);
    *even = pairs[0] + pairs[1] + pairs[2] - (*odd << 16);
}

/* The smallest square takes one pass. A ninth is never near a half, so floats round it rightly. */
static void mean_of_9_u16(const fsc_window *window, const fsc_output *outputs)
{
    const fsc_output output = *outputs;
    const uint8_t *const rows[3] = {window->rows[0], window->rows[1], window->rows[2]};
    for (int x = 0, bytes = 2 * window->width; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(output, x);
        fsc_u32s columns[4];
        columns_of_3(rows, x, &columns[0], &columns[1]);
        columns_of_3(rows, x + 4, &columns[2], &columns[3]);
        const fsc_u32s shared = columns[1] + columns[2];
        const fsc_u32s even = fsc_round(fsc_to_floats(shared + columns[0]) * (1.0F / 9));
        const fsc_u32s odd = fsc_round(fsc_to_floats(shared + columns[3]) * (1.0F / 9));
        fsc_output_put(output, x, (fsc_u8s)(even | odd << 16));
    }
}

FSC_TUNED_CPU(box_deep)
{
    if (job->source.sample == FSC_SAMPLE_F32) {
        return fsc_box_of_floats(job, cpu, error);
    }
    const fsc_box_settings *settings = job->settings;
    const uint32_t side = 2 * (uint32_t)settings->radius + 1;
    const box square = {settings->radius, divider_for(side * side)};
    const fsc_deep_stencil stencil = {
        .filter = settings->radius == 1 ? mean_of_9_u16 : box_u16,
        .data = &square,
        .radius = settings->radius,
        .border = settings->border,
        .state_rows = settings->radius == 1 ? 0 : STATE_ROWS,
    };
    return fsc_deep_stencil_run(&stencil, job, cpu, error);
}
