#include "backends/cpu/histogram.h"

#include <string.h>

typedef struct counting {
    const fsc_plane *plane;
    fsc_histogram *bands;
} counting;

static void count_band(const fsc_task *task)
{
    const counting *work = task->data;
    const fsc_plane plane = *work->plane;
    const int next_channel = plane.channels > 1;
    const int end = fsc_part_start(plane.height, task->index + 1, task->count);
    fsc_histogram counts = {0};
    for (int y = fsc_part_start(plane.height, task->index, task->count); y < end; y++) {
        const uint8_t *pixel = plane.pixels + y * plane.stride;
        for (int x = 0; x < plane.width; x++, pixel += plane.channels) {
            const uint8_t red = pixel[0];
            const uint8_t green = pixel[next_channel];
            const uint8_t blue = pixel[next_channel + next_channel];
            counts.red[red]++;
            counts.green[green]++;
            counts.blue[blue]++;
            counts.luma[fsc_luma(red, green, blue)]++;
            counts.clipped_low += (red == 0) | (green == 0) | (blue == 0);
            counts.clipped_high += (red == 255) | (green == 255) | (blue == 255);
        }
    }
    work->bands[task->index] = counts;
}

static void add_counts(fsc_histogram *total, const fsc_histogram *part)
{
    for (int level = 0; level < 256; level++) {
        total->red[level] += part->red[level];
        total->green[level] += part->green[level];
        total->blue[level] += part->blue[level];
        total->luma[level] += part->luma[level];
    }
    total->clipped_low += part->clipped_low;
    total->clipped_high += part->clipped_high;
}

fsc_status fsc_cpu_histogram(fsc_cpu *cpu, const fsc_plane *plane, fsc_histogram *histogram,
                             fsc_error *error)
{
    const int bands = fsc_cpu_band_count(cpu, plane->width, plane->height);
    const counting work = {plane, fsc_cpu_workspace(cpu, bands * sizeof(fsc_histogram), error)};
    if (!work.bands) {
        return FSC_ERROR_MEMORY;
    }
    const fsc_status status = fsc_cpu_run(cpu, bands, 0, count_band, &work, error);
    if (status == FSC_OK) {
        memset(histogram, 0, sizeof *histogram);
        for (int band = 0; band < bands; band++) {
            add_counts(histogram, &work.bands[band]);
        }
    }
    return status;
}
