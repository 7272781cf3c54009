/* The 3x3 median on RGBA as it lies. */
#include "filters/median/cpu_pixels.h"

#include "backends/cpu/pixel_stencil.h"

typedef struct sorted {
    fsc_u8s low;
    fsc_u8s middle;
    fsc_u8s high;
} sorted;

FSC_INLINE sorted sort_three(fsc_u8s first, fsc_u8s second, fsc_u8s third)
{
    const fsc_u8s low = fsc_min_u8(fsc_min_u8(first, second), third);
    const fsc_u8s high = fsc_max_u8(fsc_max_u8(first, second), third);
    /* With AVX-512, minima are scarce and one instruction does two exclusive ors. */
    const fsc_u8s middle =
        FSC_VECTOR_BYTES == 64
            ? first ^ second ^ third ^ low ^ high
            : fsc_max_u8(fsc_min_u8(first, second), fsc_min_u8(fsc_max_u8(first, second), third));
    return (sorted){low, middle, high};
}

FSC_INLINE sorted sort_run(const uint8_t *run)
{
    return sort_three(fsc_load(run), fsc_load(run + FSC_PIXEL_BYTES),
                      fsc_load(run + 2 * FSC_PIXEL_BYTES));
}

/* Of three sorted runs, it is the median of the largest low, the median middle and the least high.
 * The alphas are from the runs at `centre`. */
FSC_INLINE fsc_u8s median_of_runs(sorted first, sorted second, sorted own, const uint8_t *centre)
{
    const fsc_u8s median = sort_three(fsc_max_u8(fsc_max_u8(first.low, second.low), own.low),
                                      sort_three(first.middle, second.middle, own.middle).middle,
                                      fsc_min_u8(fsc_min_u8(first.high, second.high), own.high))
                               .middle;
    return fsc_with_middle_alphas(median, centre);
}

static void median_of_two_rows(const fsc_window *window, const fsc_output *outputs)
{
    const fsc_output upper = outputs[0];
    const fsc_output lower = outputs[1];
    const int bytes = window->width * FSC_PIXEL_BYTES;
    const uint8_t *rows[4];
    memcpy(rows, window->rows, sizeof rows);
    for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(upper, x);
        fsc_output_prefetch(lower, x);
        const sorted first = sort_run(rows[1] + x);
        const sorted second = sort_run(rows[2] + x);
        fsc_output_put(upper, x, median_of_runs(first, second, sort_run(rows[0] + x), rows[1] + x));
        fsc_output_put(lower, x, median_of_runs(first, second, sort_run(rows[3] + x), rows[2] + x));
    }
}

fsc_status fsc_median_of_9_pixels(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    return fsc_pixel_stencil_run(median_of_two_rows, job, cpu, error);
}
