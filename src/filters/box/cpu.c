/* Box on the CPU, at a cost that does not grow with the square. Column sums run down the region,
 * adding the row that enters and dropping the one that leaves. */
#include "filters/box/cpu.h"
#include "kernels/box/settings.h"

static fsc_reciprocal reciprocal_of(uint32_t area)
{
    fsc_reciprocal divider = {0, 0};
    while ((2U << divider.shift) < area) {
        divider.shift++;
    }
    divider.multiplier = (uint32_t)(((uint64_t)1 << (32 + divider.shift)) / area + 1);
    return divider;
}

/* The state is two phases of column sums, then four of their running totals along the row. */
enum { TOTALS_ROW = 2 };

/* Up to here a square's sum fits in 16 bits, and 16 bits of the divider are exact for it. */
enum { LARGEST_SMALL_RADIUS = 7 };

fsc_box fsc_box_for(int radius)
{
    const uint32_t area = (uint32_t)((2 * radius + 1) * (2 * radius + 1));
    return (fsc_box){radius, area / 2, reciprocal_of(area)};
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
FSC_INLINE void add_small_squares(fsc_window window, fsc_box square, int radius)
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

static void subtract_totals(fsc_window window, fsc_box square)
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

void fsc_box_row(const fsc_window *window)
{
    const fsc_box square = *(const fsc_box *)window->data;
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

FSC_TUNED_CPU(box)
{
    const fsc_box_settings *settings = job->settings;
    const fsc_box square = fsc_box_for(settings->radius);
    const fsc_stencil stencil = {
        .filter = fsc_box_row,
        .data = &square,
        .input = FSC_INPUT_RGBA,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = settings->border,
        .premultiply = settings->premultiply,
        .unpremultiply = settings->unpremultiply,
        .symmetric = true,
        .keeps_rows = true,
        .state_rows = FSC_BOX_STATE_ROWS,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}
