/* The area and cubic resizes. A row of the result is summed down the source's columns, in whole
 * vectors, and then across, four floats at a time: the channels of RGBA, or four rows of grey. */
#include "backends/cpu/vector_blocks.h"
#include "backends/cpu/vector_deep.h"
#include "filters/resize/cpu.h"

enum { GROUP = 4, MARGIN = FSC_ALIGNMENT / sizeof(fsc_four_floats), MOST_AT_ONCE = 4 };

/* The pixels of one vector, where each has at most four taps. Missing ones have no weight. */
typedef struct short_runs {
    float weights[FSC_BLOCKS][4];
    int offsets[FSC_BLOCKS]; /* of their first taps, in bytes */
} short_runs;

typedef struct summing {
    fsc_plain_rows plain;
    const fsc_resize_settings *settings;
    const fsc_taps *columns;
    const short_runs *runs; /* or NULL, if some are longer or a sample could be a NaN */
    size_t source_room;     /* for a plain row of the source */
    size_t quads_room;      /* for a row of either frame, with four floats to a pixel */
} summing;

/* A task's scratch memory. */
typedef struct buffers {
    uint8_t *rows;         /* MOST_AT_ONCE of the source's */
    fsc_four_floats *down; /* the columns' sums, with a margin at each end */
    fsc_four_floats *across;
    float *grey[GROUP];
} buffers;

FSC_INLINE fsc_floats load_samples(const uint8_t *row, int x, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_F32) {
        return fsc_load_floats(row + 4 * x);
    }
    return fsc_to_floats(sample == FSC_SAMPLE_U8 ? fsc_load_widened(row + x)
                                                 : fsc_load_widened_u16(row + 2 * x));
}

/* Adds so many rows to the sums, or to nothing if they are the `first`. */
FSC_INLINE void add_rows(const uint8_t *const rows[], const float weights[], int row_count,
                         bool first, int count, float *restrict sums, fsc_sample sample)
{
    int x = 0;
    for (; x + FSC_LANES_32 <= count; x += FSC_LANES_32) {
        fsc_floats sum = first ? fsc_splat(0) : fsc_load_floats(sums + x);
#pragma GCC unroll 4
        for (int row = 0; row < row_count; row++) {
            sum =
                fsc_multiply_add(load_samples(rows[row], x, sample), fsc_splat(weights[row]), sum);
        }
        fsc_store_floats(sums + x, sum);
    }
    const size_t size = (size_t)fsc_sample_bytes(sample);
    fsc_floats sum = first ? fsc_splat(0) : fsc_load_floats(sums + x);
    for (int row = 0; row < row_count; row++) {
        uint8_t rest[FSC_VECTOR_BYTES] = {0};
        memcpy(rest, rows[row] + size * x, size * (count - x));
        sum = fsc_multiply_add(load_samples(rest, 0, sample), fsc_splat(weights[row]), sum);
    }
    fsc_store_floats(sums + x, sum);
}

FSC_INLINE void sum_down_as(const summing *work, int y, uint8_t *room, float *sums,
                            fsc_sample sample)
{
    const fsc_plane *source = &work->plain.job->source;
    const int count = source->width * work->plain.channels;
    const fsc_taps taps = fsc_resize_taps(work->settings->down, y);
    for (int done = 0; done < taps.count; done += MOST_AT_ONCE) {
        const uint8_t *rows[MOST_AT_ONCE];
        float weights[MOST_AT_ONCE];
        const int row_count = fsc_min(MOST_AT_ONCE, taps.count - done);
        for (int row = 0; row < row_count; row++) {
            const int index = fsc_clamp_index(taps.first + done + row, source->height);
            rows[row] = fsc_plain_read(&work->plain, index, room + row * work->source_room);
            weights[row] = fsc_tap_weight(taps, done + row);
        }
        if (row_count == MOST_AT_ONCE) {
            add_rows(rows, weights, MOST_AT_ONCE, done == 0, count, sums, sample);
        } else {
            add_rows(rows, weights, row_count, done == 0, count, sums, sample);
        }
    }
}

static void sum_down(const summing *work, int y, uint8_t *room, float *sums)
{
    if (work->plain.job->source.sample == FSC_SAMPLE_U8) {
        sum_down_as(work, y, room, sums, FSC_SAMPLE_U8);
    } else if (work->plain.job->source.sample == FSC_SAMPLE_U16) {
        sum_down_as(work, y, room, sums, FSC_SAMPLE_U16);
    } else {
        sum_down_as(work, y, room, sums, FSC_SAMPLE_F32);
    }
}

static void sum_short_runs(const summing *work, const fsc_four_floats *sums,
                           fsc_four_floats *restrict result)
{
    const int width = work->plain.job->destination.width;
    const short_runs *runs = work->runs;
    for (int x = 0; x < width; x += FSC_BLOCKS, runs++) {
        const fsc_u8s weights = fsc_load(runs->weights);
        fsc_floats sum = fsc_splat(0);
#pragma GCC unroll 4
        for (int tap = 0; tap < 4; tap++) {
            sum = fsc_multiply_add(
                (fsc_floats)fsc_load_blocks((const uint8_t *)(sums + tap), runs->offsets),
                fsc_spread_in_blocks((fsc_floats)weights, tap), sum);
        }
        fsc_store_floats(result + x, sum);
    }
}

static void sum_across(const summing *work, fsc_four_floats *sums, fsc_four_floats *restrict result)
{
    const int last = work->plain.job->source.width - 1;
    sums[-2] = sums[-1] = sums[0];
    sums[last + 3] = sums[last + 2] = sums[last + 1] = sums[last];
    if (work->runs) {
        sum_short_runs(work, sums, result);
        return;
    }
    const fsc_taps *end = work->columns + work->plain.job->destination.width;
    for (const fsc_taps *taps = work->columns; taps < end; taps++) {
        const fsc_four_floats *terms = sums + taps->first;
        fsc_four_floats sum = fsc_multiply_add_four(terms[0], taps->head, (fsc_four_floats){0});
        if (taps->count == 4) {
            sum = fsc_multiply_add_four(terms[1], taps->second, sum);
            sum = fsc_multiply_add_four(terms[2], taps->body, sum);
            sum = fsc_multiply_add_four(terms[3], taps->tail, sum);
        } else if (taps->count > 1) { /* an area, whose `second` is as its body */
            for (int tap = 1; tap < taps->count - 1; tap++) {
                sum = fsc_multiply_add_four(terms[tap], taps->body, sum);
            }
            sum = fsc_multiply_add_four(terms[taps->count - 1], taps->tail, sum);
        }
        *result++ = sum;
    }
}

static void resize_grey_rows(const summing *work, const buffers *own, int y, int count)
{
    for (int row = 0; row < count; row++) {
        sum_down(work, y + row, own->rows, own->grey[row]);
    }
    for (int x = 0; x < work->plain.job->source.width; x += FSC_LANES_32) {
        fsc_floats rows[GROUP];
        for (int row = 0; row < GROUP; row++) {
            rows[row] = fsc_load_floats(own->grey[row < count ? row : 0] + x);
        }
        fsc_merge_phases(rows, (fsc_floats *)(own->down + x));
    }
    sum_across(work, own->down, own->across);
    for (int x = 0; x < work->plain.job->destination.width; x += FSC_LANES_32) {
        fsc_floats rows[GROUP];
        fsc_split_phases((const fsc_floats *)(own->across + x), rows);
        for (int row = 0; row < GROUP; row++) {
            fsc_store_floats(own->grey[row] + x, rows[row]);
        }
    }
    for (int row = 0; row < count; row++) {
        fsc_plain_write_floats(&work->plain, y + row, own->grey[row]);
    }
}

static void resize_band(const fsc_task *task)
{
    const summing *work = task->data;
    const int height = work->plain.job->destination.height;
    buffers own = {.down = (fsc_four_floats *)task->scratch + MARGIN,
                   .across = (fsc_four_floats *)(task->scratch + work->quads_room),
                   .rows = task->scratch + 3 * work->quads_room};
    for (int row = 0; row < GROUP; row++) {
        own.grey[row] =
            (float *)(task->scratch + 2 * work->quads_room + row * work->quads_room / GROUP);
    }
    const int bottom = fsc_part_start(height, task->index + 1, task->count);
    for (int y = fsc_part_start(height, task->index, task->count); y < bottom;) {
        if (work->plain.channels == 1) {
            resize_grey_rows(work, &own, y, fsc_min(GROUP, bottom - y));
            y += GROUP;
        } else {
            sum_down(work, y, own.rows, (float *)own.down);
            sum_across(work, own.down, own.across);
            fsc_plain_write_floats(&work->plain, y++, (float *)own.across);
        }
    }
    fsc_finish_streaming();
}

static bool plan_columns(summing *work, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_plane *frame = &work->plain.job->destination;
    const int width = (int)fsc_round_up((size_t)frame->width, FSC_BLOCKS);
    fsc_taps *columns = fsc_cpu_workspace(
        cpu, (size_t)width * (sizeof *columns + sizeof(short_runs) / FSC_BLOCKS), error);
    if (!columns) {
        return false;
    }
    short_runs *runs = (short_runs *)(columns + width);
    bool all_short = frame->sample != FSC_SAMPLE_F32;
    for (int x = 0; x < width; x++) {
        const fsc_taps taps = fsc_resize_taps(work->settings->across, fsc_min(x, frame->width - 1));
        columns[x] = taps;
        all_short &= taps.count <= 4;
        runs[x / FSC_BLOCKS].offsets[x % FSC_BLOCKS] = taps.first * FSC_BLOCK_BYTES;
        for (int tap = 0; tap < 4; tap++) {
            runs[x / FSC_BLOCKS].weights[x % FSC_BLOCKS][tap] =
                tap < taps.count ? fsc_tap_weight(taps, tap) : 0;
        }
    }
    work->columns = columns;
    work->runs = all_short ? runs : NULL;
    return true;
}

fsc_status fsc_resize_by_taps(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_resize_settings *settings = job->settings;
    const int width = job->destination.width;
    summing work = {.plain = fsc_plain_for_mixing(job, settings->weigh), .settings = settings};
    if (!plan_columns(&work, cpu, error)) {
        return FSC_ERROR_MEMORY;
    }
    work.source_room = fsc_plain_room(job->source.width, (size_t)work.plain.pixel_bytes);
    work.quads_room = fsc_plain_room(fsc_max(job->source.width, width), sizeof(fsc_four_floats));
    return fsc_cpu_run(cpu, fsc_resize_band_count(job, cpu),
                       3 * work.quads_room + MOST_AT_ONCE * work.source_room, resize_band, &work,
                       error);
}
