#include "cli/bench/timing.h"

#include <filterscope/measure.h>

#include <math.h>
#include <stdlib.h>

enum { LONGEST_BATCH = 250, LEAD_IN_RUNS = 8 };

static const double rotated_bytes = 500e6;
static const double batch_ms = 200;
/* A run shorter than this could outpace the host, unless others are queued in front of it. */
static const double short_run_ms = 2;

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the benchmark");
}

static void remove_pair(bench_rig *rig)
{
    rig->pairs--;
    fsc_frame_destroy(&rig->sources[rig->pairs]);
    fsc_frame_destroy(&rig->destinations[rig->pairs]);
}

fsc_status bench_rig_create(fsc_context *context, int width, int height, int most_pairs,
                            bench_rig *rig, fsc_error *error)
{
    const int wanted = (int)fmin(ceil(rotated_bytes / (8.0 * width * height)), most_pairs);
    *rig = (bench_rig){.context = context,
                       .sources = calloc((size_t)wanted, sizeof(fsc_frame)),
                       .destinations = calloc((size_t)wanted, sizeof(fsc_frame))};
    if (!rig->sources || !rig->destinations) {
        return out_of_memory(error);
    }
    const fsc_memory memory = fsc_context_memory(context);
    fsc_status status = FSC_OK;
    while (rig->pairs < wanted && status == FSC_OK) {
        const int pair = rig->pairs++;
        status = fsc_frame_create(context, width, height, memory, &rig->sources[pair], error);
        if (status == FSC_OK) {
            status =
                fsc_frame_create(context, width, height, memory, &rig->destinations[pair], error);
        }
    }
    if ((status == FSC_ERROR_MEMORY || status == FSC_ERROR_DEVICE_MEMORY) && rig->pairs > 1) {
        /* Half of what fitted goes back, for the chain's own scratch frames. */
        for (const int kept = rig->pairs / 2; rig->pairs > kept;) {
            remove_pair(rig);
        }
        return FSC_OK;
    }
    return status;
}

void bench_rig_destroy(bench_rig *rig)
{
    while (rig->pairs > 0) {
        remove_pair(rig);
    }
    free(rig->sources);
    free(rig->destinations);
    *rig = (bench_rig){0};
}

fsc_status bench_rig_load(bench_rig *rig, const fsc_frame *input, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int pair = 0; pair < rig->pairs && status == FSC_OK; pair++) {
        status = fsc_run(rig->context, NULL, pair == 0 ? input : rig->sources, &rig->sources[pair],
                         NULL, error);
        if (status == FSC_OK) {
            status =
                fsc_run(rig->context, NULL, rig->sources, &rig->destinations[pair], NULL, error);
        }
    }
    return status;
}

static fsc_status run_next(bench_rig *rig, const fsc_chain *chain, fsc_error *error)
{
    const fsc_run_options options = {.size = sizeof options, .asynchronous = true};
    rig->last = (rig->last + 1) % rig->pairs;
    return fsc_run(rig->context, chain, &rig->sources[rig->last], &rig->destinations[rig->last],
                   &options, error);
}

static fsc_status time_batch(bench_rig *rig, const fsc_chain *chain, fsc_timer *timer, int lead_in,
                             int count, double *times, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int run = -lead_in; run <= count && status == FSC_OK; run++) {
        if (run >= 0) {
            status = fsc_timer_mark(timer, run, error);
        }
        if (run < count && status == FSC_OK) {
            status = run_next(rig, chain, error);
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

fsc_status bench_rig_time(bench_rig *rig, const fsc_chain *chain, const bench_effort *effort,
                          bench_timing *timing, fsc_error *error)
{
    double *times = calloc((size_t)effort->most_runs, sizeof *times);
    if (!times) {
        return out_of_memory(error);
    }
    fsc_timer *timer = NULL;
    fsc_status status = fsc_timer_create(rig->context, LONGEST_BATCH + 1, &timer, error);
    /* The first run plans the chain and allocates. The second says how long a run takes. */
    double run_ms = 0;
    if (status == FSC_OK) {
        status = time_batch(rig, chain, timer, 1, 1, &run_ms, error);
    }
    const int runs =
        (int)fmax(effort->least_runs, fmin(effort->most_runs, effort->seconds * 1000 / run_ms));
    const int batch = (int)fmax(1, fmin(LONGEST_BATCH, batch_ms / run_ms));
    for (int done = 0; done < runs && status == FSC_OK; done += batch) {
        effort->progress(effort->progress_data);
        status = time_batch(rig, chain, timer, run_ms < short_run_ms ? LEAD_IN_RUNS : 0,
                            runs - done < batch ? runs - done : batch, times + done, error);
    }
    if (status == FSC_OK) {
        *timing = summarise(times, runs);
    }
    fsc_timer_destroy(timer);
    free(times);
    return status;
}
