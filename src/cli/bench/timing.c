#include "cli/bench/timing.h"

#include <filterscope/measure.h>

#include <math.h>
#include <stdlib.h>

#include "cli/common/samples.h"

enum { LONGEST_BATCH = 250, WARM_UP_RUNS = 8 };

static const double rotated_bytes = 500e6;
static const double batch_ms = 200;
/* The device may finish a run this short before the host has queued the next, and the wait would be
 * timed. Warm-up runs in front of the timed ones keep its queue full. */
static const double short_run_ms = 2;

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the benchmark");
}

static void remove_pair(bench_buffers *buffers)
{
    bench_operands *sources = &buffers->sources[--buffers->pairs];
    for (int index = 0; index < sources->count; index++) {
        fsc_frame_destroy(&sources->images[index].frame);
    }
    fsc_frame_destroy(&buffers->destinations[buffers->pairs]);
}

static fsc_status create_like(fsc_context *context, const fsc_frame *model, fsc_frame *frame,
                              fsc_error *error)
{
    return fsc_frame_create_as(context, model->width, model->height, model->format,
                               fsc_context_memory(context), frame, error);
}

static fsc_status add_pair(bench_buffers *buffers, const bench_operands *operands,
                           const fsc_frame *result, fsc_error *error)
{
    bench_operands *sources = &buffers->sources[buffers->pairs];
    fsc_status status =
        create_like(buffers->context, result, &buffers->destinations[buffers->pairs++], error);
    for (; status == FSC_OK && sources->count < operands->count; sources->count++) {
        status = create_like(buffers->context, &operands->images[sources->count].frame,
                             &sources->images[sources->count].frame, error);
    }
    return status;
}

static double bytes_of(const fsc_frame *frame)
{
    return (double)samples_pixel_bytes(frame->format) * frame->width * frame->height;
}

double bench_pair_bytes(const bench_operands *operands, const fsc_frame *result)
{
    double bytes = bytes_of(result);
    for (int index = 0; index < operands->count; index++) {
        bytes += bytes_of(&operands->images[index].frame);
    }
    return bytes;
}

static bool are_alike(const fsc_frame *first, const fsc_frame *second)
{
    return first->width == second->width && first->height == second->height &&
           first->format == second->format;
}

static bool already_fit(const bench_buffers *buffers, const bench_operands *operands,
                        const fsc_frame *result)
{
    bool fit = buffers->pairs > 0 && buffers->sources->count == operands->count &&
               are_alike(buffers->destinations, result);
    for (int index = 0; fit && index < operands->count; index++) {
        fit = are_alike(&buffers->sources->images[index].frame, &operands->images[index].frame);
    }
    return fit;
}

fsc_status bench_buffers_fit(bench_buffers *buffers, const bench_operands *operands,
                             const fsc_frame *result, int most_pairs, fsc_error *error)
{
    if (already_fit(buffers, operands, result)) {
        return FSC_OK;
    }
    bench_buffers_destroy(buffers);
    const int wanted =
        (int)fmin(ceil(rotated_bytes / bench_pair_bytes(operands, result)), most_pairs);
    buffers->sources = calloc((size_t)wanted, sizeof *buffers->sources);
    buffers->destinations = calloc((size_t)wanted, sizeof *buffers->destinations);
    if (!buffers->sources || !buffers->destinations) {
        return out_of_memory(error);
    }
    fsc_status status = FSC_OK;
    while (buffers->pairs < wanted && status == FSC_OK) {
        status = add_pair(buffers, operands, result, error);
    }
    if ((status == FSC_ERROR_MEMORY || status == FSC_ERROR_DEVICE_MEMORY) && buffers->pairs > 1) {
        /* Frees half of the pairs that fitted, to leave memory for the chain's own scratch frames.
         */
        for (const int kept = buffers->pairs / 2; buffers->pairs > kept;) {
            remove_pair(buffers);
        }
        return FSC_OK;
    }
    return status;
}

void bench_buffers_destroy(bench_buffers *buffers)
{
    while (buffers->pairs > 0) {
        remove_pair(buffers);
    }
    free(buffers->sources);
    free(buffers->destinations);
    *buffers = (bench_buffers){.context = buffers->context};
}

/* The first pair comes from the host, and the others from that one. */
fsc_status bench_buffers_load(bench_buffers *buffers, const bench_operands *operands,
                              const fsc_frame *blank, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int pair = 0; pair < buffers->pairs && status == FSC_OK; pair++) {
        status = fsc_run(buffers->context, NULL, pair == 0 ? blank : buffers->destinations,
                         &buffers->destinations[pair], NULL, error);
        for (int index = 0; index < operands->count && status == FSC_OK; index++) {
            const fsc_input *from = &(pair == 0 ? operands : buffers->sources)->images[index];
            fsc_input *to = &buffers->sources[pair].images[index];
            to->name = from->name;
            to->units = from->units;
            status = fsc_run(buffers->context, NULL, &from->frame, &to->frame, NULL, error);
        }
    }
    return status;
}

static fsc_status run_next(bench_buffers *buffers, const fsc_chain *chain, fsc_error *error)
{
    buffers->last = (buffers->last + 1) % buffers->pairs;
    const bench_operands *sources = &buffers->sources[buffers->last];
    fsc_run_options options = bench_operands_options(sources);
    options.asynchronous = true;
    return fsc_run(buffers->context, chain, &sources->images->frame,
                   &buffers->destinations[buffers->last], &options, error);
}

static fsc_status time_batch(bench_buffers *buffers, const fsc_chain *chain, fsc_timer *timer,
                             int warm_up, int count, double *times, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int run = -warm_up; run <= count && status == FSC_OK; run++) {
        if (run >= 0) {
            status = fsc_timer_mark(timer, run, error);
        }
        if (run < count && status == FSC_OK) {
            status = run_next(buffers, chain, error);
        }
    }
    for (int run = count - 1; run >= 0 && status == FSC_OK; run--) {
        status = fsc_timer_read(timer, run, run + 1, &times[run], error);
    }
    return status;
}

static int compare_times(const void *first, const void *second)
{
    const double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

/* The p99 is the time that 99 runs in 100 do not pass, so under 100 runs it is the slowest. */
static bench_timing summarise(double *times, int runs)
{
    qsort(times, (size_t)runs, sizeof *times, compare_times);
    return (bench_timing){.runs = runs,
                          .median_ms = (times[(runs - 1) / 2] + times[runs / 2]) / 2,
                          .p99_ms = times[runs - 1 - runs / 100]};
}

fsc_status bench_time_chain(bench_buffers *buffers, const fsc_chain *chain,
                            const bench_run_limits *limits, bench_timing *timing, fsc_error *error)
{
    double *times = calloc((size_t)limits->most_runs, sizeof *times);
    if (!times) {
        return out_of_memory(error);
    }
    fsc_timer *timer = NULL;
    fsc_status status = fsc_timer_create(buffers->context, LONGEST_BATCH + 1, &timer, error);
    /* The first run plans the chain and allocates. The second says how long a run takes. */
    double run_ms = 0;
    if (status == FSC_OK) {
        status = time_batch(buffers, chain, timer, 1, 1, &run_ms, error);
    }
    const int runs =
        (int)fmax(limits->least_runs, fmin(limits->most_runs, limits->seconds * 1000 / run_ms));
    const int batch = (int)fmax(1, fmin(LONGEST_BATCH, batch_ms / run_ms));
    for (int done = 0; done < runs && status == FSC_OK; done += batch) {
        limits->progress(limits->progress_data);
        status = time_batch(buffers, chain, timer, run_ms < short_run_ms ? WARM_UP_RUNS : 0,
                            runs - done < batch ? runs - done : batch, times + done, error);
    }
    if (status == FSC_OK) {
        *timing = summarise(times, runs);
    }
    fsc_timer_destroy(timer);
    free(times);
    return status;
}
