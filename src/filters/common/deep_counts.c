#include "filters/common/deep_counts.h"

#include "backends/cpu/portable/definition.h"
#include "filters/common/level_table.h"
#include "kernels/common/luma_bins.h"
#include "kernels/percentiles/selection.h"

typedef struct buffers {
    fsc_samples loaded[4];
    fsc_samples widened[3];
    uint32_t counters[];
} buffers;

static void count_band(const fsc_task *task)
{
    const fsc_counting *work = task->data;
    const fsc_plane *frame = &work->job->source;
    buffers *own =
        memset(task->scratch, 0, sizeof *own + sizeof(uint32_t) * (size_t)work->counters);
    const int bottom = fsc_part_start(frame->height, task->index + 1, task->count);
    for (int y = fsc_part_start(frame->height, task->index, task->count);
         y < bottom && !fsc_cpu_cancelled(task->cpu); y++) {
        for (int x = 0; x < frame->width; x += FSC_PIECE) {
            const int count = fsc_min(FSC_PIECE, frame->width - x);
            const float *colours[3];
            fsc_piece_load(frame, x, y, count, own->loaded);
            for (int colour = 0; colour < 3; colour++) {
                colours[colour] = colour > 0 && frame->channels == 1
                                      ? colours[0]
                                      : fsc_samples_to_floats(&own->loaded[colour], frame->sample,
                                                              count, &own->widened[colour])
                                            ->floats;
            }
            work->count(work, colours, count, own->counters);
        }
    }
    for (int counter = 0; counter < work->counters; counter++) {
        if (own->counters[counter] > 0) {
            shared_add(work->totals + counter, own->counters[counter]);
        }
    }
}

fsc_status fsc_count_pieces(const fsc_counting *work, fsc_cpu *cpu, fsc_error *error)
{
    /* Each band pays for all the counters, so there are few. */
    const fsc_plane *frame = &work->job->source;
    const int worthwhile = fsc_cpu_band_count(cpu, frame->width / 8, frame->height);
    return fsc_cpu_run(cpu, fsc_min(worthwhile, fsc_cpu_threads(cpu)),
                       sizeof(buffers) + sizeof(uint32_t) * (size_t)work->counters, count_band,
                       work, error);
}

const float *fsc_piece_lumas(const image *source, const float *const colours[3], int count,
                             fsc_samples *room)
{
    const image known = *source;
    for (int x = 0; known.channels > 1 && x < count; x++) {
        room->floats[x] = luma(&known, rgba(colours[0][x], colours[1][x], colours[2][x], 0));
    }
    return known.channels > 1 ? room->floats : colours[0];
}

typedef struct key_filter {
    selection *found;
    const search *wanted; /* whose lower halves to count, or NULL for all the upper halves */
} key_filter;

static void count_halves(const fsc_counting *work, const float *const colours[3], int count,
                         uint32_t *counters)
{
    const key_filter given = *(const key_filter *)work->data;
    const image source = work->source;
    for (int x = 0; source.channels > 1 && x < count && !shared_read(&given.found->has_colour);
         x++) {
        if (!are_alike(colours[1][x], colours[0][x]) || !are_alike(colours[2][x], colours[0][x])) {
            shared_add(&given.found->has_colour, 1U);
        }
    }
    for (int colour = 0; colour < colours_of(&source); colour++) {
        for (int x = 0; x < count; x += FSC_LANES_32) {
            const fsc_floats values = fsc_load_floats(colours[colour] + x);
            const fsc_i32s data = fsc_are_data(values, source.no_data);
            const fsc_u32s keys = has_whole_samples(&source)
                                      ? fsc_round(values) << HALF_KEY
                                      : (fsc_u32s)fsc_flip_keys((fsc_u32s)values) ^ FSC_SIGN_BIT;
            if (given.wanted) {
                fsc_count_lanes(counters, keys % MOST_BINS,
                                data & (keys >> HALF_KEY == given.wanted->key), count - x);
            } else {
                fsc_count_lanes(counters, keys >> HALF_KEY, data, count - x);
            }
        }
    }
}

fsc_status fsc_select_percentiles(const fsc_job *job, const operands *in,
                                  const fsc_percentile_settings *given, fsc_cpu *cpu,
                                  fsc_error *error)
{
    selection *found = in->workspace;
    key_filter filter = {found, NULL};
    fsc_counting work = {job, in->source, count_halves, &filter, found->upper_counts, MOST_BINS};
    fsc_status status = fsc_count_pieces(&work, cpu, error);
    for (int end = 0; status == FSC_OK && end < 2; end++) {
        select_step(in, given, CHOOSE_UPPER, end, 0);
        if (!has_whole_samples(&in->source)) {
            filter.wanted = &found->wanted[end];
            work.totals = found->wanted[end].lower_counts;
            status = fsc_count_pieces(&work, cpu, error);
            select_step(in, given, CHOOSE_LOWER, end, 0);
        }
    }
    return status;
}

static void widen_extremes(const fsc_counting *work, const float *const colours[3], int count,
                           uint32_t *counters)
{
    (void)counters;
    fsc_samples room;
    const float *lumas = fsc_piece_lumas(&work->source, colours, count, &room);
    extremes own = {0, 0};
    for (int x = 0; x < count; x++) {
        const uint32_t data = -(uint32_t)is_data(&work->source, lumas[x]);
        const uint32_t key = fsc_order_key(lumas[x]);
        own.inverted_least = (~key & data) > own.inverted_least ? ~key & data : own.inverted_least;
        own.greatest = (key & data) > own.greatest ? key & data : own.greatest;
    }
    extremes *found = work->data;
    raise_to(&found->inverted_least, own.inverted_least);
    raise_to(&found->greatest, own.greatest);
}

static void count_luma_bins(const fsc_counting *work, const float *const colours[3], int count,
                            uint32_t *counters)
{
    const image source = work->source;
    const extremes limits = *(const extremes *)work->data;
    fsc_samples room;
    const float *lumas = fsc_piece_lumas(&source, colours, count, &room);
    for (int x = 0; x < count; x++) {
        if (is_data(&source, lumas[x])) {
            counters[bin_of(&source, &limits, lumas[x])]++;
        }
    }
}

fsc_status fsc_map_by_deep_histogram(const fsc_job *job, const image *source, fsc_cpu *cpu,
                                     fsc_error *error)
{
    luma_histogram *found = fsc_definition_workspace(job, cpu, error);
    if (!found) {
        return FSC_ERROR_MEMORY;
    }
    const fsc_counting limits = {job, *source, widen_extremes, &found->limits, NULL, 0};
    const fsc_counting bins = {job,           *source,          count_luma_bins, &found->limits,
                               found->counts, bin_count(source)};
    fsc_status status = has_whole_samples(source) ? FSC_OK : fsc_count_pieces(&limits, cpu, error);
    if (status == FSC_OK) {
        status = fsc_count_pieces(&bins, cpu, error);
    }
    if (status == FSC_OK) {
        status = fsc_run_definition_step(job, found, AFTER_COUNTING, cpu, error);
    }
    return status == FSC_OK ? fsc_map_lumas(job, found, cpu, error) : status;
}
