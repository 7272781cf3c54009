/* fsc_frame_histogram_in, in any format. It counts into the first of the definition's copies. */
#include "backends/cpu/portable/definition.h"
#include "filters/common/deep_counts.h"

#define FSC_NAME histogram
#include "kernels/common/entry.h"

static void count_channel(image source, const float *values, int count, uint32_t *bins)
{
    const double bins_per_unit = (BINS - 1) / ((double)source.white - source.black);
    fsc_samples places;
    for (int x = 0; x < (int)fsc_round_up((size_t)count, FSC_LANES_32); x++) {
        places.floats[x] = (float)(((double)values[x] - source.black) * bins_per_unit);
    }
    for (int x = 0; x < count; x += FSC_LANES_32) {
        fsc_count_lanes(bins, fsc_round_to_bytes(fsc_load_floats(places.floats + x)),
                        fsc_are_data(fsc_load_floats(values + x), source.no_data), count - x);
    }
}

static void count_clipped(image source, const float *const colours[3], int count,
                          uint32_t *counters)
{
    for (int x = 0; x < count; x += FSC_LANES_32) {
        fsc_i32s low = {0};
        fsc_i32s high = {0};
        for (int colour = 0; colour < 3; colour++) {
            const fsc_floats values = fsc_load_floats(colours[colour] + x);
            const fsc_i32s data = fsc_are_data(values, source.no_data);
            low |= data & (values <= source.black);
            high |= data & (values >= source.white);
        }
        fsc_count_lanes(counters + CLIPPED_LOW, (fsc_u32s){0}, low, count - x);
        fsc_count_lanes(counters + CLIPPED_HIGH, (fsc_u32s){0}, high, count - x);
    }
}

/* Of a grey source only the luma is counted. */
static void count_piece(const fsc_counting *work, const float *const colours[3], int count,
                        uint32_t *counters)
{
    fsc_samples room = {{0}};
    for (int colour = 0; work->source.channels > 1 && colour < 3; colour++) {
        count_channel(work->source, colours[colour], count, counters + colour * BINS);
    }
    count_channel(work->source, fsc_piece_lumas(&work->source, colours, count, &room), count,
                  counters + LUMA * BINS);
    count_clipped(work->source, colours, count, counters);
}

FSC_TUNED_CPU(histogram_deep)
{
    uint32_t *totals = fsc_definition_workspace(job, cpu, error);
    const fsc_counting work = {
        job, image_of(&job->source, NULL, NULL), count_piece, NULL, totals, COUNTERS};
    const fsc_status status = totals ? fsc_count_pieces(&work, cpu, error) : FSC_ERROR_MEMORY;
    if (status != FSC_OK) {
        return status;
    }
    for (int colour = 0; job->source.channels == 1 && colour < 3; colour++) {
        memcpy(totals + colour * BINS, totals + LUMA * BINS, BINS * sizeof *totals);
    }
    return fsc_run_definition_step(job, totals, FSC_PIXEL_STEP, cpu, error);
}
