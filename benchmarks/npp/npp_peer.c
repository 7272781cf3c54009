/* filterscope (through its public API), NPP and a device copy, side by side in one run.
 *
 *     npp_peer [--image FILE] [--size WxH]... [--no-npp] [SPEC]...
 *              [--format rgba8|transparent|chains|grey16|grey32f|geometry|masks]...
 *              [--data photo|transparent|noise|flat|spiral|chequers|dots]
 *
 * It prints a line of tab-separated values for each row, size and table. Given chains, it times
 * those in place of its own rows. Every result that filterscope was timed on is checked against the
 * CPU, and so is NPP's wherever it does the whole job. */
#include <cuda_runtime_api.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "agreement.h"
#include "common/stand.h"
#include "request.h"

static const double milliseconds_a_row = 60;
/* As a part of the nominal range. Devices may add up a box of floats in different orders. */
static const double float_box_tolerance = 1e-6;

static cudaEvent_t events[MOST_RUNS + 1];

typedef struct npp_way {
    rivals *npp;
    job kind;
    int number;
} npp_way;

static bool run_npp(stand *bench, const entrant *self, int pair)
{
    const npp_way *way = self->work;
    return rivals_run(way->npp, way->kind, way->number, bench->sources[pair].pixels,
                      bench->destinations[pair].pixels);
}

static void mark_npp(const stand *bench, int index)
{
    (void)bench;
    require(cudaEventRecord(events[index], NULL) == cudaSuccess);
}

static double span_npp(const stand *bench, int index)
{
    (void)bench;
    float milliseconds = 0;
    require(!cudaEventSynchronize(events[index + 1]) &&
            !cudaEventElapsedTime(&milliseconds, events[index], events[index + 1]));
    return milliseconds;
}

/* Blanks the destination that is checked, so that no earlier result can pass. */
static double measure_afresh(stand *bench, const entrant *who)
{
    const fsc_frame *checked = bench->destinations;
    require(!cudaMemset(checked->pixels, 0, checked->stride * (size_t)checked->height) &&
            !cudaDeviceSynchronize());
    return stand_measure(bench, who);
}

/* Infinity if NPP refuses, or if its result is not the job's. */
static double measure_npp(stand *bench, const row *line, npp_way way)
{
    const char *spec = line->spec;
    const char *name = rivals_name(way.npp, way.kind, way.number);
    (void)fsc_fail(&stand_error, FSC_ERROR_DEVICE, "CUDA failed in NPP's %s, for %s", name, spec);
    const double time = measure_afresh(bench, &(entrant){run_npp, mark_npp, span_npp, &way});
    if (isinf(time)) {
        return time;
    }
    require(rivals_deliver(way.npp, way.kind, way.number, bench->sources->pixels,
                           bench->destinations->pixels) &&
            cudaDeviceSynchronize() == cudaSuccess);
    stand_collect(bench);
    const double excess = agreement_excess(line, &bench->picture, &bench->expected, &bench->found);
    if (!(excess <= 1)) {
        (void)fprintf(stderr, "npp_peer: %s: %s (%.1f us) is left out, off by %.3g tolerances\n",
                      spec, name, 1e3 * time, excess);
        return INFINITY;
    }
    return time;
}

static void report_npp(stand *bench, const row *line, const fsc_chain *chain,
                       const fsc_result *result, double copy)
{
    fsc_frame picture = bench->picture;
    /* NPP's distance transform faults on a mask with no black. */
    if (line->kind == JOB_DISTANCE &&
        !memchr(picture.pixels, 0, picture.stride * (size_t)picture.height)) {
        return;
    }
    npp_way way = {rivals_create(&picture), line->kind, 0};
    require(way.npp && rivals_prepare(way.npp, line->kind, line->size, result));
    /* NPP cannot weight colours by alpha, so it is held to the result that leaves that out. */
    picture.opaque = true;
    require(fsc_run(bench->cpu, chain, &picture, &bench->expected, NULL, &stand_error) == FSC_OK);
    double best = INFINITY;
    const char *name = NULL;
    for (; rivals_name(way.npp, way.kind, way.number); way.number++) {
        const double time = measure_npp(bench, line, way);
        name = time < best ? rivals_name(way.npp, way.kind, way.number) : name;
        best = fmin(best, time);
    }
    if (name) {
        printf("\t%.1f\t%.2f\t%s", 1e3 * best, best / copy, name);
    }
    rivals_destroy(way.npp);
}

typedef struct object_search {
    const fsc_chain *chain;
    fsc_objects *found;
} object_search;

static bool find_objects(stand *bench, const entrant *self, int pair)
{
    const object_search *search = self->work;
    require(!fsc_find_objects(bench->device, search->chain, &bench->sources[pair], NULL, NULL,
                              search->found, &stand_error));
    return true;
}

static double measure_objects(stand *bench, const fsc_chain *chain)
{
    object_search search = {chain, NULL};
    fsc_objects *expected = NULL;
    require(
        !fsc_objects_create(&search.found, &stand_error) &&
        !fsc_objects_create(&expected, &stand_error) &&
        !fsc_find_objects(bench->cpu, chain, &bench->picture, NULL, NULL, expected, &stand_error));
    entrant us = stand_chain(NULL);
    us.run = find_objects;
    us.work = &search;
    const double time = stand_measure(bench, &us);
    require(agreement_of_objects(expected, search.found) ||
            !fsc_fail(&stand_error, FSC_ERROR_DEVICE, "the objects differ from the CPU's"));
    fsc_objects_destroy(search.found);
    fsc_objects_destroy(expected);
    return time;
}

static double measure_chain(stand *bench, const char *spec, const fsc_chain *chain)
{
    const entrant us = stand_chain(chain);
    const double time = measure_afresh(bench, &us);
    const bool floats = fsc_format_sample(bench->picture.format) == FSC_SAMPLE_F32;
    stand_check(bench, chain, spec, floats && strstr(spec, "box") ? float_box_tolerance : 0);
    return time;
}

static void report_row(stand *bench, const table *within, const row *line, bool with_npp)
{
    const fsc_frame *picture = &bench->picture;
    fsc_chain *chain = NULL;
    require(fsc_chain_parse(line->spec, &chain, &stand_error) == FSC_OK);
    fsc_result result = {.size = sizeof result};
    require(fsc_describe_result(chain, picture, NULL, &result, &stand_error) == FSC_OK);
    if (result.width * result.height > picture->width * picture->height) {
        (void)fprintf(stderr, "npp_peer: %s is left out: it enlarges the picture\n", line->spec);
        fsc_chain_destroy(chain);
        return;
    }
    stand_shape_results(bench, picture->width, picture->height, picture->format);
    const entrant copier = stand_chain(NULL);
    const double copy = stand_measure(bench, &copier);
    stand_shape_results(bench, result.width, result.height,
                        within->masking ? result.format : picture->format);
    const bool objects = line->kind == JOB_OBJECTS;
    const double ours =
        objects ? measure_objects(bench, chain) : measure_chain(bench, line->spec, chain);
    printf("%dx%d\t%s\t%s\t%.1f\t%.1f\t%.2f\t%g", picture->width, picture->height, within->name,
           objects ? "measure" : line->spec, 1e3 * copy, 1e3 * ours, ours / copy,
           line->targets[fsc_format_sample(picture->format)]);
    if (with_npp && line->kind != JOB_NONE) {
        report_npp(bench, line, chain, &result, copy);
    }
    printf("\n");
    (void)fflush(stdout);
    fsc_chain_destroy(chain);
}

int main(int count, char **arguments)
{
    (void)count;
    static request asked;
    static stand bench;
    require(request_read(arguments, &asked, &stand_error) == FSC_OK);
    stand_open(&bench, "cuda", asked.image, milliseconds_a_row);
    for (int index = 0; index <= MOST_RUNS; index++) {
        require(cudaEventCreate(&events[index]) == cudaSuccess);
    }
    printf("# %s, %s\n", fsc_context_name(bench.device), asked.data);
    puts("size\tformat\tchain\tcopy_us\tus\ttimes_copy\ttarget\tnpp_us\tnpp_times_copy\tnpp");
    for (const char **size = asked.sizes; *size; size++) {
        for (const table *within = tables; within < tables + TABLES; within++) {
            if (asked.tables && !(asked.tables >> (within - tables) & 1)) {
                continue;
            }
            stand_set_up(&bench, *size, within->data ? within->data : asked.data, within->format,
                         within->masking);
            for (const row *line = asked.rows[0].spec ? asked.rows : within->rows; line->spec;
                 line++) {
                report_row(&bench, within, line, asked.with_npp);
            }
            stand_take_down(&bench);
        }
    }
    stand_close(&bench);
    return 0;
}
