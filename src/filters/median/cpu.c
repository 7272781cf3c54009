/* median, in three ways: sorting networks for the two smallest squares, a search by counting for
 * the next few, and sliding histograms, whose cost does not grow, for the rest. */
#include "backends/cpu/pixel_stencil.h"
#include "backends/cpu/stencil.h"
#include "filters/median/cpu_pixels.h"
#include "kernels/median/settings.h"

FSC_INLINE void order(fsc_u8s *values, int low, int high)
{
    const fsc_u8s lesser = fsc_min_u8(values[low], values[high]);
    values[high] = fsc_max_u8(values[low], values[high]);
    values[low] = lesser;
}

/* Of 3, 4 or 5 values. The compiler drops the comparisons whose results go unused. */
FSC_INLINE void sort(fsc_u8s *values, int count)
{
    order(values, 0, 1);
    if (count == 3) {
        order(values, 1, 2);
        order(values, 0, 1);
        return;
    }
    order(values, 2, 3);
    order(values, 0, 2);
    order(values, 1, 3);
    order(values, 1, 2);
    if (count == 5) {
        order(values, 0, 4);
        order(values, 2, 4);
        order(values, 1, 2);
        order(values, 3, 4);
    }
}

/* Neighbouring pixels share their sorted columns, in pieces small enough for the nearest cache. */
enum { PIECE = 512, PIECE_PITCH = PIECE + FSC_ALIGNMENT };

FSC_INLINE void sort_columns(const uint8_t *const *rows, int start, int count, int side,
                             uint8_t *columns)
{
    for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
        fsc_u8s column[5];
        for (int row = 0; row < side; row++) {
            column[row] = fsc_load(rows[row] + start + x);
        }
        sort(column, side);
        for (int row = 0; row < side; row++) {
            fsc_store(columns + row * PIECE_PITCH + x, column[row]);
        }
    }
}

/* With its columns and then its rows sorted, a 3x3 square's median is that of its rising
 * diagonal. A 5x5 square's is the median of that, the largest on the diagonal before, and the
 * smallest on the one after. */
FSC_INLINE fsc_u8s median_of_square(const uint8_t *columns, int side)
{
    fsc_u8s diagonal[5];
    fsc_u8s finalists[3] = {{0}, {0}, ~(fsc_u8s){0}};
#pragma GCC unroll 5
    for (int row = 0; row < side; row++) {
        fsc_u8s values[5];
        for (int column = 0; column < side; column++) {
            values[column] = fsc_load(columns + row * PIECE_PITCH + column);
        }
        sort(values, side);
        diagonal[row] = values[side - 1 - row];
        if (row < side - 1) {
            finalists[0] = fsc_max_u8(finalists[0], values[side - 2 - row]);
        }
        if (row > 0) {
            finalists[2] = fsc_min_u8(finalists[2], values[side - row]);
        }
    }
    sort(diagonal, side);
    finalists[1] = diagonal[side / 2];
    if (side == 5) {
        sort(finalists, 3);
    }
    return finalists[1];
}

FSC_INLINE void sort_squares(fsc_window window, int side)
{
    _Alignas(FSC_ALIGNMENT) uint8_t columns[5 * PIECE_PITCH];
    const uint8_t *rows[5];
    memcpy(rows, window.rows, (size_t)side * sizeof *rows);
    for (int start = 0; start < window.width; start += PIECE) {
        const int count = fsc_min(PIECE, window.width - start);
        sort_columns(rows, start, (int)fsc_align((size_t)count) + side - 1, side, columns);
        for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
            fsc_store(window.result + start + x, median_of_square(columns + x, side));
        }
    }
}

static void median_of_9(const fsc_window *window)
{
    sort_squares(*window, 3);
}

static void median_of_25(const fsc_window *window)
{
    sort_squares(*window, 5);
}

static int radius_of(const fsc_window *window)
{
    return ((const fsc_median_settings *)window->data)->radius;
}

/* A byte counts up to a 15x15 square, and narrow vectors lose to histograms sooner. */
enum { LARGEST_COUNTED_RADIUS = FSC_VECTOR_BYTES == 64 ? 7 : (FSC_VECTOR_BYTES == 32 ? 5 : 3) };
enum { COUNTED_AT_ONCE = 2 };

/* Finds the median a bit at a time from the top: a bit stays if at most half of the square is
 * below the number so far. The rows hold signed bytes, which every level can compare. */
FSC_INLINE void search_by_counting(fsc_window window, int x, int side)
{
    const fsc_u8s half = (fsc_u8s){0} + (uint8_t)(side * side / 2);
    fsc_u8s medians[COUNTED_AT_ONCE] = {{0}};
    for (uint8_t bit = 128; bit > 0; bit >>= 1) {
        fsc_u8s below[COUNTED_AT_ONCE] = {{0}};
        for (int row = 0; row < side; row++) {
            const uint8_t *taps = window.rows[row] + x;
#pragma GCC unroll 15
            for (int column = 0; column < side; column++) {
                for (size_t part = 0; part < COUNTED_AT_ONCE; part++) {
                    below[part] = fsc_count_greater(
                        below[part], (fsc_i8s)((medians[part] | bit) ^ 128),
                        (fsc_i8s)fsc_load(taps + column + part * FSC_VECTOR_BYTES));
                }
            }
        }
        for (int part = 0; part < COUNTED_AT_ONCE; part++) {
            medians[part] |= (fsc_u8s)(below[part] <= half) & bit;
        }
    }
    memcpy(window.result + x, medians, sizeof medians);
}

static void median_by_counting(const fsc_window *shared)
{
    const fsc_window window = *shared;
    const int side = 2 * radius_of(shared) + 1;
    for (int row = window.step ? side - 1 : 0; row < side; row++) {
        for (int x = 0; x < window.width + side - 1; x += FSC_VECTOR_BYTES) {
            fsc_store(window.rows[row] + x, fsc_load(window.rows[row] + x) ^ 128);
        }
    }
    for (int x = 0; x < window.width; x += COUNTED_AT_ONCE * FSC_VECTOR_BYTES) {
        if (side == 7) {
            search_by_counting(window, x, 7);
        } else {
            search_by_counting(window, x, side);
        }
    }
}

/* Perreault and Hebert's method. Each column has a histogram of its values' high four bits, and
 * for each of those one of the low four. Bins count the values at or below their own. */
enum { COARSE = 16, HISTOGRAMS = 17, HISTOGRAM_WIDEST = 256 };

static void count_row(const fsc_window *window, int span, const uint8_t *row, bool entering)
{
    const fsc_small_bins bin = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    fsc_small_bins changes[16];
    for (uint8_t value = 0; value < 16; value++) {
        changes[value] = (fsc_small_bins)(bin >= value) & (uint8_t)(entering ? 1 : 255);
    }
    fsc_small_bins *columns = (fsc_small_bins *)window->state;
    for (int x = 0; x < span; x++) {
        const int value = row[x];
        columns[COARSE * span + x] += changes[value >> 4];
        columns[(value >> 4) * span + x] += changes[value & 15];
    }
}

/* Moves a square's histogram from one left column to a later one, or builds it afresh. */
FSC_INLINE void slide(fsc_bins *square, const fsc_small_bins *columns, int from, int to, int side)
{
    fsc_bins entering;
    fsc_bins leaving;
    if (2 * (to - from) > side) {
        *square = (fsc_bins){0};
        for (int x = to; x < to + side; x++) {
            fsc_widen_bins(&columns[x], &entering);
            *square += entering;
        }
        return;
    }
    for (int x = from; x < to; x++) {
        fsc_widen_bins(&columns[x + side], &entering);
        fsc_widen_bins(&columns[x], &leaving);
        *square += entering - leaving;
    }
}

/* A fine histogram is brought up to date only when the median falls in it. */
static void read_histograms(fsc_window window, int side)
{
    const fsc_small_bins *columns = (const fsc_small_bins *)window.state;
    const ptrdiff_t span = window.width + side - 1;
    const int half = side * side / 2;
    fsc_bins coarse = {0};
    fsc_bins fine[16] = {{0}};
    int fine_at[16];
    uint16_t before[17] = {0};
    for (int high = 0; high < 16; high++) {
        fine_at[high] = -side;
    }
    for (int x = 0; x < window.width; x++) {
        slide(&coarse, columns + COARSE * span, x ? x - 1 : -side, x, side);
        memcpy(before + 1, &coarse, sizeof coarse);
        const int high = fsc_first_bin_over(&coarse, half);
        fsc_bins square = fine[high];
        slide(&square, columns + high * span, fine_at[high], x, side);
        fine[high] = square;
        fine_at[high] = x;
        window.result[x] = (uint8_t)(16 * high + fsc_first_bin_over(&square, half - before[high]));
    }
}

static void median_by_histograms(const fsc_window *window)
{
    const int side = 2 * radius_of(window) + 1;
    const int span = window->width + side - 1;
    if (window->step == 0) {
        memset(window->state, 0, sizeof(fsc_small_bins) * HISTOGRAMS * (size_t)span);
    } else {
        count_row(window, span, window->rows[-1], false);
    }
    for (int row = window->step ? side - 1 : 0; row < side; row++) {
        count_row(window, span, window->rows[row], true);
    }
    read_histograms(*window, side);
}

FSC_TUNED_CPU(median)
{
    const fsc_median_settings *settings = job->settings;
    if (settings->radius == 1 && fsc_suits_pixel_stencil(job)) {
        return fsc_median_of_9_pixels(job, cpu, error);
    }
    fsc_stencil stencil = {
        .symmetric = true,
        .data = settings,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = FSC_BORDER_REPLICATE,
    };
    if (settings->radius <= 2) {
        stencil.filter = settings->radius == 1 ? median_of_9 : median_of_25;
    } else if (settings->radius <= LARGEST_COUNTED_RADIUS) {
        stencil.filter = median_by_counting;
    } else {
        stencil.filter = median_by_histograms;
        stencil.state_rows = HISTOGRAMS * sizeof(fsc_small_bins);
        stencil.widest = HISTOGRAM_WIDEST;
    }
    return fsc_stencil_run(&stencil, job, cpu, error);
}
