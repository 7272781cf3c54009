/* box and adaptive_threshold: the mean of a square, at a cost that does not grow with it. Column
 * sums run down the region, adding the row that enters and dropping the one that leaves. */
#include "cpu/stencil.h"
#include "filters/arithmetic.h"
#include "filters/filters.h"

/* sum / area as (sum * multiplier) >> (32 + shift), for an odd area from 9 to 255 * 255 and any
 * sum below 256 * area. The multiplier is over by less than 1, so the product is over by less
 * than 256 * area / 2^(32 + shift), which is at most 1 / area because 2^shift >= area / 2. */
typedef struct reciprocal {
    uint32_t multiplier;
    int shift;
} reciprocal;

static inline reciprocal reciprocal_of(uint32_t area)
{
    reciprocal divider = {0, 0};
    while ((2U << divider.shift) < area) {
        divider.shift++;
    }
    divider.multiplier = (uint32_t)(((uint64_t)1 << (32 + divider.shift)) / area + 1);
    return divider;
}

/* The state is two phases of column sums, then four of their running totals along the row. */
enum { TOTALS_ROW = 2, STATE_ROWS = 6 };

/* Up to here a square's sum fits in 16 bits, and 16 bits of the divider are exact for it. */
enum { LARGEST_SMALL_RADIUS = 7 };

typedef struct mean {
    int radius;
    int offset; /* adaptive_threshold's */
    uint32_t half_area;
    reciprocal divider;
} mean;

static mean mean_for(int radius, int offset)
{
    const uint32_t area = (uint32_t)((2 * radius + 1) * (2 * radius + 1));
    return (mean){radius, offset, area / 2, reciprocal_of(area)};
}

FSC_INLINE void move_columns(fsc_window window, int span, const uint8_t *entering,
                             const uint8_t *leaving)
{
    for (int x = 0; x < span; x += FSC_VECTOR_BYTES) {
        const fsc_u8s added = fsc_load(entering + x);
        const fsc_u8s dropped = fsc_load(leaving + x);
        uint8_t *even = window.state + x;
        uint8_t *odd = even + window.pitch;
        fsc_store_u16(even, fsc_load_u16(even) + fsc_even(added) - fsc_even(dropped));
        fsc_store_u16(odd, fsc_load_u16(odd) + fsc_odd(added) - fsc_odd(dropped));
    }
}

static void update_columns(const fsc_window *window, int radius)
{
    const int last = 2 * radius;
    if (window->step > 0) {
        move_columns(*window, window->width + last, window->rows[last], window->rows[-1]);
        return;
    }
    for (int x = 0; x < window->width + last; x += FSC_VECTOR_BYTES) {
        fsc_u16s even = {0};
        fsc_u16s odd = {0};
        for (int row = 0; row <= last; row++) {
            const fsc_u8s values = fsc_load(window->rows[row] + x);
            even += fsc_even(values);
            odd += fsc_odd(values);
        }
        fsc_store_u16(window->state + x, even);
        fsc_store_u16(window->state + window->pitch + x, odd);
    }
}

/* An even pixel and the odd one after it share all their columns but one. */
FSC_INLINE void add_small_squares(fsc_window window, mean square, int radius)
{
    const fsc_u16s multiplier = (fsc_u16s){0} + (uint16_t)((square.divider.multiplier >> 16) + 1);
    const int last = 2 * radius;
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const uint8_t *even = window.state + x;
        const uint8_t *odd = even + window.pitch;
        fsc_u16s common = (fsc_u16s){0} + (uint16_t)square.half_area;
        for (int column = 0; column < last; column += 2) {
            common += fsc_load_u16(odd + column) + fsc_load_u16(even + column + 2);
        }
        const fsc_u16s first = fsc_multiply_high_u16(common + fsc_load_u16(even), multiplier);
        const fsc_u16s second =
            fsc_multiply_high_u16(common + fsc_load_u16(odd + last), multiplier);
        fsc_store(window.result + x,
                  fsc_join_two(first >> square.divider.shift, second >> square.divider.shift));
    }
}

/* Each total is of the columns before its own. */
static void total_columns(fsc_window window, int span)
{
    fsc_u32s carried = {0};
    for (int x = 0; x <= span; x += FSC_VECTOR_BYTES) {
        const fsc_u32s even = (fsc_u32s)fsc_load(window.state + x);
        const fsc_u32s odd = (fsc_u32s)fsc_load(window.state + window.pitch + x);
        const fsc_u32s columns[4] = {even & 0xFFFF, odd & 0xFFFF, even >> 16, odd >> 16};
        const fsc_u32s running = fsc_running_sum(columns[0] + columns[1] + columns[2] + columns[3]);
        fsc_u32s total = carried + running;
        carried += fsc_splat_last(running);
        for (int phase = 3; phase >= 0; phase--) {
            total -= columns[phase];
            fsc_store(window.state + (TOTALS_ROW + phase) * window.pitch + x, (fsc_u8s)total);
        }
    }
}

static void subtract_totals(fsc_window window, mean square)
{
    const uint8_t *totals = window.state + TOTALS_ROW * window.pitch;
    const uint8_t *ends[4];
    for (int phase = 0; phase < 4; phase++) {
        ends[phase] = totals + fsc_phase_offset(phase + 2 * square.radius + 1, 4, window.pitch);
    }
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        fsc_u32s means[4];
        for (int phase = 0; phase < 4; phase++) {
            const fsc_u32s sum = (fsc_u32s)fsc_load(ends[phase] + x) -
                                 (fsc_u32s)fsc_load(totals + phase * window.pitch + x);
            means[phase] =
                fsc_multiply_high_u32(sum + square.half_area, square.divider.multiplier) >>
                square.divider.shift;
        }
        fsc_store(window.result + x, fsc_join_four(means));
    }
}

static void box_row(const fsc_window *window)
{
    const mean square = *(const mean *)window->data;
    update_columns(window, square.radius);
    if (square.radius == 1) {
        add_small_squares(*window, square, 1);
    } else if (square.radius == 2) {
        add_small_squares(*window, square, 2);
    } else if (square.radius <= LARGEST_SMALL_RADIUS) {
        add_small_squares(*window, square, square.radius);
    } else {
        total_columns(*window, window->width + 2 * square.radius);
        subtract_totals(*window, square);
    }
}

static void adaptive_row(const fsc_window *shared)
{
    box_row(shared);
    const fsc_window window = *shared;
    const mean square = *(const mean *)window.data;
    const uint8_t *centre = window.rows[square.radius] + square.radius;
    const int16_t offset = (int16_t)square.offset;
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        const fsc_u8s luma = fsc_load(centre + x);
        const fsc_u8s means = fsc_load(window.result + x);
        const fsc_i16s even = (fsc_i16s)(fsc_even(means) - fsc_even(luma)) < offset;
        const fsc_i16s odd = (fsc_i16s)(fsc_odd(means) - fsc_odd(luma)) < offset;
        fsc_store(window.result + x, fsc_join_two((fsc_u16s)even >> 8, (fsc_u16s)odd >> 8));
    }
}

FSC_CPU_ENTRY(fsc_box_cpu)
{
    const fsc_box_settings *settings = job->settings;
    const mean square = mean_for(settings->radius, 0);
    const fsc_stencil stencil = {
        .filter = box_row,
        .data = &square,
        .input = FSC_INPUT_RGBA,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = settings->border,
        .premultiply = settings->premultiply,
        .unpremultiply = settings->unpremultiply,
        .state_rows = STATE_ROWS,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}

FSC_CPU_ENTRY(fsc_adaptive_cpu)
{
    const fsc_adaptive_settings *settings = job->settings;
    const mean square = mean_for(settings->radius, settings->offset);
    const fsc_stencil stencil = {
        .filter = adaptive_row,
        .data = &square,
        .input = FSC_INPUT_LUMA,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = FSC_BORDER_REPLICATE,
        .state_rows = STATE_ROWS,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}

#if FSC_BASELINE

FSC_DECLARE_KERNEL(box);
FSC_DECLARE_KERNEL(adaptive);

static const fsc_operation box = {.cpu = fsc_box_cpu, .cuda = FSC_KERNEL(box)};
static const fsc_operation adaptive = {
    .on_luma = true, .cpu = fsc_adaptive_cpu, .cuda = FSC_KERNEL(adaptive)};

enum { RADIUS, ITERATIONS, BORDER };
static const fsc_parameter box_parameters[] = {
    [RADIUS] = FSC_INTEGER("radius", "Pixels from the centre to the square's side", 1, 0, 127, 1),
    [ITERATIONS] = FSC_INTEGER("iterations", "Times to blur; three look Gaussian", 1, 1, 16, 1),
    [BORDER] = FSC_BORDER,
};

static int box_halo(const fsc_stage *stage)
{
    return (int)(stage->values[RADIUS] * stage->values[ITERATIONS]);
}

static void lower_box(const fsc_stage *stage, fsc_planner *planner)
{
    const int iterations = (int)stage->values[ITERATIONS];
    const bool transparent = !fsc_planner_opaque(planner);
    fsc_box_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.radius = (int)stage->values[RADIUS];
    settings.border = (fsc_border)stage->values[BORDER];
    for (int iteration = 0; settings.radius > 0 && iteration < iterations; iteration++) {
        settings.premultiply = transparent && iteration == 0;
        settings.unpremultiply = transparent && iteration == iterations - 1;
        fsc_planner_pass(planner, &box, &settings, sizeof settings);
    }
}

const fsc_descriptor fsc_box_filter = {
    .filter = {"box", "Blur by the mean of a square", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(box_parameters), 0},
    .parameters = box_parameters,
    .halo = box_halo,
    .lower = lower_box,
};

enum { OFFSET = 1 };
static const fsc_parameter adaptive_parameters[] = {
    [RADIUS] = FSC_INTEGER("radius", "Pixels from the centre to the square's side", 7, 1, 81, 1),
    [OFFSET] = FSC_INTEGER("offset", "How far below the mean black begins", 5, -255, 255, 1),
};

static void lower_adaptive(const fsc_stage *stage, fsc_planner *planner)
{
    const fsc_adaptive_settings settings = {(int)stage->values[RADIUS], (int)stage->values[OFFSET]};
    fsc_planner_pass(planner, &adaptive, &settings, sizeof settings);
}

const fsc_descriptor fsc_adaptive_threshold_filter = {
    .filter = {"adaptive_threshold", "Black or white, against the mean luma nearby",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(adaptive_parameters), 0},
    .parameters = adaptive_parameters,
    .halo = fsc_halo_of_radius,
    .lower = lower_adaptive,
};

#endif
