/* The 3x3 median on RGBA as it lies. It is so little work that splitting rows into planes would
 * cost as much again, so a pixel passes for one 32-bit sample, whose bytes are compared. A step
 * makes two rows, which share the two between them. */
#include "filters/median/cpu_pixels.h"

#include "backends/cpu/deep_stencil.h"

enum { PIXEL_BYTES = 4 };

typedef struct sorted {
    fsc_u8s low;
    fsc_u8s middle;
    fsc_u8s high;
} sorted;

FSC_INLINE sorted sort_three(fsc_u8s first, fsc_u8s second, fsc_u8s third)
{
    const fsc_u8s low = fsc_min_u8(fsc_min_u8(first, second), third);
    const fsc_u8s high = fsc_max_u8(fsc_max_u8(first, second), third);
    return (sorted){low, first ^ second ^ third ^ low ^ high, high};
}

FSC_INLINE sorted sort_run(const uint8_t *run)
{
    return sort_three(fsc_load(run), fsc_load(run + PIXEL_BYTES), fsc_load(run + 2 * PIXEL_BYTES));
}

/* Of three sorted runs, it is the median of the largest low, the median middle and the least high.
 * The alpha is that of `centre`. */
FSC_INLINE fsc_u8s median_of_runs(sorted first, sorted second, sorted own, const uint8_t *centre)
{
    const fsc_u8s median = sort_three(fsc_max_u8(fsc_max_u8(first.low, second.low), own.low),
                                      sort_three(first.middle, second.middle, own.middle).middle,
                                      fsc_min_u8(fsc_min_u8(first.high, second.high), own.high))
                               .middle;
    return (fsc_u8s)(((fsc_u32s)median & 0xFFFFFF) | ((fsc_u32s)fsc_load(centre) & 0xFF000000));
}

static void median_of_two_rows(const fsc_window *window, const fsc_output *outputs)
{
    const fsc_output upper = outputs[0];
    const fsc_output lower = outputs[1];
    const int bytes = window->width * PIXEL_BYTES;
    const uint8_t *rows[4];
    memcpy(rows, window->rows, sizeof rows);
    for (int x = 0; x < bytes; x += FSC_VECTOR_BYTES) {
        fsc_output_prefetch(upper, x);
        fsc_output_prefetch(lower, x);
        const sorted first = sort_run(rows[1] + x);
        const sorted second = sort_run(rows[2] + x);
        fsc_output_put(
            upper, x,
            median_of_runs(first, second, sort_run(rows[0] + x), rows[1] + x + PIXEL_BYTES));
        fsc_output_put(
            lower, x,
            median_of_runs(first, second, sort_run(rows[3] + x), rows[2] + x + PIXEL_BYTES));
    }
}

static fsc_plane as_samples(fsc_plane plane)
{
    plane.layout = FSC_LAYOUT_GREY;
    plane.sample = FSC_SAMPLE_F32;
    plane.channels = 1;
    return plane;
}

fsc_status fsc_median_of_9_pixels(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    fsc_job words = *job;
    words.source = as_samples(job->source);
    words.destination = as_samples(job->destination);
    const fsc_deep_stencil stencil = {
        .filter = median_of_two_rows,
        .radius = 1,
        .border = FSC_BORDER_REPLICATE,
        .rows_at_once = 2,
    };
    return fsc_deep_stencil_run(&stencil, &words, cpu, error);
}
