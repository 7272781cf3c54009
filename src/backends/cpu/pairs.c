#include "backends/cpu/pairs.h"

#include "backends/cpu/rows.h"
#include "backends/cpu/streaming.h"

enum { ALPHA = 3 };

typedef struct pair_work {
    const fsc_pair_filter *filter;
    const fsc_job *job;
    int source_colours;
    bool streaming;
} pair_work;

static void load_source(const fsc_job *job, fsc_row row, int x, int y, int count)
{
    if (fsc_has_plain_bytes(&job->source)) {
        fsc_row_load(job, &row, x, y, count);
    } else {
        fsc_piece_load(&job->source, x, y, count, (fsc_samples *)row.planes);
    }
}

static fsc_row row_on(fsc_samples channels[4], int colours, bool alpha)
{
    return (fsc_row){
        .planes = channels->bytes, .pitch = sizeof *channels, .colours = colours, .alpha = alpha};
}

void fsc_pair_load_second(const fsc_job *job, int x, int y, int count, int colours,
                          fsc_samples channels[4])
{
    fsc_job of_second = *job;
    of_second.source = job->second;
    of_second.before = job->before_second;
    load_source(&of_second, row_on(channels, colours, false), x, y, count);
}

static void filter_piece(const pair_work *work, const fsc_pair_piece *piece)
{
    const fsc_job *job = work->job;
    fsc_samples *channels = piece->channels;
    /* The store of tuned 8-bit code can take alpha straight from the source. */
    const bool bytes = job->tuning == FSC_TUNED_BYTES;
    const bool alpha = work->filter->changes_alpha || (!bytes && job->destination.channels == 4);
    const bool loads_alpha = alpha && job->source.channels == 4;
    const int loaded = loads_alpha ? 3 : work->source_colours;
    load_source(job, row_on(channels, loaded, loads_alpha), piece->x, piece->y, piece->count);
    for (int colour = loaded; colour < piece->colours; colour++) {
        channels[colour] = channels[0];
    }
    if (alpha && !loads_alpha) {
        fsc_fill_opaque(&channels[ALPHA], job->source.sample);
    }
    work->filter->filter(piece);
    if (bytes) {
        const fsc_row row = row_on(channels, piece->colours, alpha);
        fsc_row_store(job, &row, piece->x, piece->y, piece->count);
        return;
    }
    fsc_samples *stored[4] = {channels, channels, channels, channels};
    for (int channel = 0; channel < job->destination.channels; channel++) {
        if (channel < piece->colours || channel == ALPHA) {
            stored[channel] = fsc_as_stored(&channels[channel], job->source.sample, piece->count);
        }
    }
    fsc_piece_store(&job->destination, piece->x, piece->y, piece->count, stored, work->streaming);
}

static void filter_band(const fsc_task *task)
{
    const pair_work *work = task->data;
    const fsc_job *job = work->job;
    const fsc_plane *frame = &job->destination;
    fsc_samples *arrays = memset(task->scratch, 0, 8 * sizeof *arrays);
    fsc_pair_piece piece = {.job = job,
                            .data = work->filter->data,
                            .colours = work->filter->adds_colour ? 3 : work->source_colours,
                            .channels = arrays,
                            .room = arrays + 4};
    const int most = job->tuning == FSC_TUNED_BYTES ? (int)sizeof *arrays : FSC_PIECE;
    const int bottom = fsc_part_start(frame->height, task->index + 1, task->count);
    for (piece.y = fsc_part_start(frame->height, task->index, task->count); piece.y < bottom;
         piece.y++) {
        int length = most - FSC_PIECE + fsc_first_piece(frame, piece.y);
        for (piece.x = 0; piece.x < frame->width; piece.x += length, length = most) {
            piece.count = fsc_min(length, frame->width - piece.x);
            filter_piece(work, &piece);
        }
    }
    fsc_finish_streaming();
}

fsc_status fsc_pair_run(const fsc_pair_filter *filter, const fsc_job *job, fsc_cpu *cpu,
                        fsc_error *error)
{
    const fsc_plane *frame = &job->destination;
    const pair_work work = {filter, job, fsc_loads_as_grey(&job->source, job->before) ? 1 : 3,
                            frame->pixels != job->source.pixels && fsc_worth_streaming(frame)};
    return fsc_cpu_run(cpu, fsc_cpu_band_count(cpu, frame->width, frame->height),
                       8 * sizeof(fsc_samples), filter_band, &work, error);
}
