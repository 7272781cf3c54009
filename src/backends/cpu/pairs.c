#include "backends/cpu/pairs.h"

#include "backends/cpu/rows.h"
#include "backends/cpu/streaming.h"

enum { ALPHA = 3, ARRAYS = 8 };

typedef struct pair_work {
    const fsc_pair_filter *filter;
    const fsc_job *job;
    fsc_job second_first;
    int source_colours;
    int longest; /* piece */
    bool streaming;
} pair_work;

static bool is_own_array(const fsc_plane *plane, const fsc_point *point, int count)
{
    return plane->channels == 1 && fsc_point_is_identity(point) && count % FSC_ALIGNMENT == 0;
}

static uint8_t *sample_at(const fsc_plane *plane, int x, int y)
{
    return plane->pixels + y * plane->stride + (ptrdiff_t)x * fsc_sample_bytes(plane->sample);
}

static fsc_row row_on(fsc_samples arrays[4], int colours, bool alpha)
{
    return (fsc_row){
        .planes = arrays->bytes, .pitch = sizeof *arrays, .colours = colours, .alpha = alpha};
}

/* Returns where the first channel is. */
static const uint8_t *load_source(const fsc_job *job, fsc_row row, int x, int y, int count)
{
    if (is_own_array(&job->source, job->before, count)) {
        return sample_at(&job->source, x, y);
    }
    if (fsc_has_plain_bytes(&job->source)) {
        fsc_row_load(job, &row, x, y, count);
    } else {
        fsc_piece_load(&job->source, x, y, count, (fsc_samples *)row.planes);
    }
    return row.planes;
}

const uint8_t *fsc_pair_load_second(const fsc_pair_piece *piece, int x, int y, int count,
                                    int colours)
{
    return load_source(piece->second_first, row_on(piece->room, colours, false), x, y, count);
}

static void store_result(const pair_work *work, const fsc_pair_piece *piece, fsc_row row)
{
    const fsc_job *job = work->job;
    if (job->tuning == FSC_TUNED_BYTES) {
        fsc_row_store(job, &row, piece->x, piece->y, piece->count);
        return;
    }
    fsc_samples *arrays = (fsc_samples *)row.planes;
    const int gap = row.colours == 3;
    fsc_samples *const channels[4] = {
        arrays, arrays + gap, arrays + gap + gap,
        fsc_as_stored(arrays + ALPHA, job->source.sample, row.alpha ? piece->count : 0)};
    fsc_piece_store(&job->destination, piece->x, piece->y, piece->count, channels, work->streaming);
}

static void filter_piece(const pair_work *work, fsc_pair_piece *piece, fsc_samples arrays[4])
{
    const fsc_job *job = work->job;
    /* The store of tuned 8-bit code can take alpha straight from the source. */
    const bool alpha = work->filter->changes_alpha ||
                       (job->tuning != FSC_TUNED_BYTES && job->destination.channels == 4);
    const bool loads_alpha = alpha && job->source.channels == 4;
    const int loaded = loads_alpha ? 3 : work->source_colours;
    const uint8_t *red =
        load_source(job, row_on(arrays, loaded, loads_alpha), piece->x, piece->y, piece->count);
    if (alpha && !loads_alpha) {
        fsc_fill_opaque(&arrays[ALPHA], job->source.sample);
    }
    for (int channel = 0; channel < 4; channel++) {
        piece->result[channel] = arrays[channel].bytes;
        piece->source[channel] =
            channel == ALPHA || (channel > 0 && channel < loaded) ? arrays[channel].bytes : red;
    }
    const bool direct =
        piece->colours == 1 && is_own_array(&job->destination, job->after, piece->count);
    piece->result[0] = direct ? sample_at(&job->destination, piece->x, piece->y) : arrays->bytes;
    piece->streaming =
        direct && work->streaming && (uintptr_t)piece->result[0] % FSC_ALIGNMENT == 0;
    work->filter->filter(piece, work->filter->data);
    if (!direct) {
        store_result(work, piece, row_on(arrays, piece->colours, alpha));
    }
}

/* A row's pieces are whole multiples of FSC_ALIGNMENT pixels, but for a short last one, and a short
 * first one if the rest must start on a cache line to be streamed. */
static int length_of_piece(const pair_work *work, int x, int y)
{
    const fsc_plane *frame = &work->job->destination;
    const int left = frame->width - x;
    const int head = x == 0 && work->streaming ? fsc_first_piece(frame, y) % FSC_ALIGNMENT : 0;
    if (head > 0 || left < FSC_ALIGNMENT) {
        return head > 0 && head < left ? head : left;
    }
    return fsc_min(work->longest, left - left % FSC_ALIGNMENT);
}

static void filter_band(const fsc_task *task)
{
    const pair_work *work = task->data;
    const fsc_plane *frame = &work->job->destination;
    fsc_samples *arrays = memset(task->scratch, 0, ARRAYS * sizeof *arrays);
    fsc_pair_piece piece = {.job = work->job,
                            .colours = work->filter->adds_colour ? 3 : work->source_colours,
                            .room = arrays + 4,
                            .second_first = &work->second_first};
    const int bottom = fsc_part_start(frame->height, task->index + 1, task->count);
    for (piece.y = fsc_part_start(frame->height, task->index, task->count); piece.y < bottom;
         piece.y++) {
        for (piece.x = 0; piece.x < frame->width; piece.x += piece.count) {
            piece.count = length_of_piece(work, piece.x, piece.y);
            filter_piece(work, &piece, arrays);
        }
    }
    fsc_finish_streaming();
}

static int longest_piece(const fsc_pair_filter *filter, const fsc_job *job)
{
    if (!filter->uses_room && !filter->adds_colour && is_own_array(&job->source, job->before, 0) &&
        is_own_array(&job->second, job->before_second, 0) &&
        is_own_array(&job->destination, job->after, 0)) {
        return job->destination.width;
    }
    return job->tuning == FSC_TUNED_BYTES ? (int)sizeof(fsc_samples) : FSC_PIECE;
}

fsc_status fsc_pair_run(const fsc_pair_filter *filter, const fsc_job *job, fsc_cpu *cpu,
                        fsc_error *error)
{
    const fsc_plane *frame = &job->destination;
    pair_work work = {.filter = filter,
                      .job = job,
                      .second_first = *job,
                      .source_colours = fsc_loads_as_grey(&job->source, job->before) ? 1 : 3,
                      .longest = longest_piece(filter, job),
                      .streaming = frame->pixels != job->source.pixels &&
                                   frame->pixels != job->second.pixels &&
                                   fsc_worth_streaming(frame)};
    work.second_first.source = job->second;
    work.second_first.before = job->before_second;
    return fsc_cpu_run(cpu, fsc_cpu_band_count(cpu, frame->width, frame->height),
                       ARRAYS * sizeof(fsc_samples), filter_band, &work, error);
}
