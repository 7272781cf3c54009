/* filterscope (through its public API), NPP and a device copy, side by side in one run.
 *
 *     npp_peer [--image FILE] [--size WxH]... [--format rgba8|grey16|grey32f|geometry|masks]...
 *              [--data photo|noise|flat|spiral|chequers|dots] [--no-npp] [SPEC]...
 *
 * It prints a line of tab-separated values for each row, size and table. Given chains, it times
 * those in place of its own rows. Every result that filterscope was timed on is checked against the
 * CPU. So is NPP's, outside the first table, wherever it does the whole job. */
#include <filterscope/filterscope.h>

#include <cuda_runtime_api.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/sample.h"
#include "pictures.h"
#include "request.h"

enum { MOST_RUNS = 96, FEWEST_PAIRS = 2, MOST_PAIRS = 64 };
/* Far more than any cache, so that every run reads and writes device memory. */
static const double rotated_bytes = 512e6;
static const double milliseconds_a_row = 60;
/* As parts of the nominal range. Devices may add up a box of floats in different orders; NPP also
 * rounds between its passes, and some of its functions round down. */
static const double float_box_tolerance = 1e-6;
static const double npp_tolerance = 1e-4;
/* In levels. NPP interpolates with weights of its own. */
static const double npp_mean_tolerance = 2;

typedef struct stand {
    fsc_context *gpu;
    fsc_context *cpu;
    rivals *npp;
    const table *table;
    fsc_frame picture;
    fsc_frame expected; /* what the CPU makes of it */
    fsc_frame found;
    int pairs;
    fsc_frame sources[MOST_PAIRS];
    fsc_frame destinations[MOST_PAIRS];
    fsc_objects *objects[2]; /* from the GPU and from the CPU */
    fsc_timer *timer;
    cudaEvent_t events[MOST_RUNS + 1];
} stand;

/* One of filterscope's chains (NULL is the copy), or else one of NPP's ways. */
typedef struct entrant {
    const fsc_chain *chain;
    bool finds_objects;
    job kind;
    int way;
} entrant;

static fsc_error error = {FSC_OK, "a CUDA call failed"};

static void require(bool holds)
{
    if (!holds) {
        (void)fprintf(stderr, "npp_peer: %s\n", error.message);
        exit(1);
    }
}

static int compare_times(const void *first, const void *second)
{
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

/* Both sides are timed by CUDA events between runs that are queued back to back. */
static void mark(const stand *bench, entrant who, int index)
{
    require(who.kind == JOB_NONE ? fsc_timer_mark(bench->timer, index, &error) == FSC_OK
                                 : cudaEventRecord(bench->events[index], NULL) == cudaSuccess);
}

static double span(const stand *bench, entrant who, int index)
{
    double ours = 0;
    float theirs = 0;
    require(
        who.kind == JOB_NONE
            ? fsc_timer_read(bench->timer, index, index + 1, &ours, &error) == FSC_OK
            : !cudaEventSynchronize(bench->events[index + 1]) &&
                  !cudaEventElapsedTime(&theirs, bench->events[index], bench->events[index + 1]));
    return ours + theirs;
}

/* The median of `runs` in milliseconds, or infinity if NPP refuses. */
static double time_runs(stand *bench, entrant who, int runs)
{
    const fsc_run_options options = {.size = sizeof options, .asynchronous = true};
    mark(bench, who, 0);
    for (int index = 0; index < runs; index++) {
        const fsc_frame *source = &bench->sources[index % bench->pairs];
        fsc_frame *destination = &bench->destinations[index % bench->pairs];
        if (who.finds_objects) {
            require(fsc_find_objects(bench->gpu, who.chain, source, NULL, NULL, bench->objects[0],
                                     &error) == FSC_OK);
        } else if (who.kind == JOB_NONE) {
            require(fsc_run(bench->gpu, who.chain, source, destination, &options, &error) ==
                    FSC_OK);
        } else if (!rivals_run(bench->npp, who.kind, who.way, source->pixels,
                               destination->pixels)) {
            return INFINITY;
        }
        mark(bench, who, index + 1);
    }
    double times[MOST_RUNS];
    for (int index = 0; index < runs; index++) {
        times[index] = span(bench, who, index);
    }
    qsort(times, (size_t)runs, sizeof *times, compare_times);
    return times[runs / 2];
}

/* The first run loads the code. Only one that takes most of a second is not repeated. */
static double measure(stand *bench, entrant who)
{
    double first = time_runs(bench, who, 1);
    if (first > 700) {
        return first;
    }
    double second = time_runs(bench, who, 1);
    int runs = (int)fmin(MOST_RUNS, milliseconds_a_row / second);
    return runs < 2 ? second : time_runs(bench, who, runs);
}

/* Blanks the destination that is checked, so that no earlier result can pass. */
static double measure_afresh(stand *bench, entrant who)
{
    const fsc_frame *checked = bench->destinations;
    require(cudaMemset(checked->pixels, 0, checked->stride * (size_t)checked->height) ==
            cudaSuccess);
    return measure(bench, who);
}

/* Gives every destination a size and a format. None needs more room than it was made with. */
static void shape_results(stand *bench, int width, int height, fsc_format format)
{
    for (int index = -2; index < bench->pairs; index++) {
        fsc_frame *frame = index >= 0 ? &bench->destinations[index]
                                      : (index == -1 ? &bench->expected : &bench->found);
        frame->width = width;
        frame->height = height;
        frame->format = format;
        frame->stride = (size_t)width * fsc_format_pixel_bytes(format);
    }
}

static bool objects_agree(stand *bench, const fsc_chain *chain)
{
    require(fsc_find_objects(bench->cpu, chain, &bench->picture, NULL, NULL, bench->objects[1],
                             &error) == FSC_OK);
    bool agree = fsc_objects_count(bench->objects[0]) == fsc_objects_count(bench->objects[1]);
    for (int index = 0; agree && index < fsc_objects_count(bench->objects[0]); index++) {
        const fsc_object *first = fsc_objects_at(bench->objects[0], index);
        const fsc_object *second = fsc_objects_at(bench->objects[1], index);
        agree = first->area == second->area && first->centroid_x == second->centroid_x &&
                first->centroid_y == second->centroid_y && first->mean == second->mean;
    }
    return agree;
}

static double difference_from_cpu(stand *bench, int margin)
{
    require(cudaDeviceSynchronize() == cudaSuccess);
    require(fsc_run(bench->gpu, NULL, bench->destinations, &bench->found, NULL, &error) == FSC_OK);
    return picture_difference(&bench->expected, &bench->found, margin);
}

/* Infinity if NPP refuses, or if its result is checked and is not the job's. */
static double measure_npp(stand *bench, job kind, int way)
{
    const char *name = rivals_name(bench->npp, kind, way);
    (void)fsc_fail(&error, FSC_ERROR_DEVICE, "CUDA failed in NPP's %s", name);
    double time = measure_afresh(bench, (entrant){.kind = kind, .way = way});
    if (isinf(time) || bench->table == tables || kind == JOB_HSV || kind == JOB_OBJECTS) {
        return time;
    }
    require(rivals_deliver(bench->npp, kind, way, bench->destinations[0].pixels));
    double difference = difference_from_cpu(bench, RIVALS_MARGIN);
    const bool by_mean = kind > JOB_HSV;
    difference = by_mean ? picture_mean_difference(&bench->expected, &bench->found) : difference;
    if (!(difference <= (by_mean ? npp_mean_tolerance : npp_tolerance))) {
        (void)fprintf(stderr, "npp_peer: NPP's %s (%.1f us) is left out: in %s it is off by %g\n",
                      name, 1e3 * time, bench->table->name, difference);
        return INFINITY;
    }
    return time;
}

static void report_row(stand *bench, const row *line, bool with_npp)
{
    const fsc_frame *picture = &bench->picture;
    const fsc_sample sample = fsc_format_sample(picture->format);
    fsc_chain *chain = NULL;
    require(fsc_chain_parse(line->spec, &chain, &error) == FSC_OK);
    fsc_result result = {.size = sizeof result};
    require(fsc_describe_result(chain, picture, NULL, &result, &error) == FSC_OK);
    if (result.width * result.height > picture->width * picture->height) {
        (void)fprintf(stderr, "npp_peer: %s is left out: it enlarges the picture\n", line->spec);
        fsc_chain_destroy(chain);
        return;
    }
    shape_results(bench, picture->width, picture->height, picture->format);
    double copy = measure(bench, (entrant){0});
    shape_results(bench, result.width, result.height,
                  bench->table->masking ? result.format : picture->format);
    require(fsc_run(bench->cpu, chain, picture, &bench->expected, NULL, &error) == FSC_OK);
    const entrant us = {.chain = chain, .finds_objects = line->kind == JOB_OBJECTS};
    double ours = measure_afresh(bench, us);
    bool exact = sample != FSC_SAMPLE_F32 || !strstr(line->spec, "box");
    require((us.finds_objects
                 ? objects_agree(bench, chain)
                 : difference_from_cpu(bench, 0) <= (exact ? 0 : float_box_tolerance)) ||
            fsc_fail(&error, FSC_ERROR_DEVICE, "%s differs from the CPU", line->spec) == FSC_OK);
    fsc_chain_destroy(chain);
    printf("%dx%d\t%s\t%s\t%.1f\t%.1f\t%.2f\t%g", picture->width, picture->height,
           bench->table->name, us.finds_objects ? "measure" : line->spec, 1e3 * copy, 1e3 * ours,
           ours / copy, line->targets[sample]);

    /* NPP's distance transform faults on a mask with no black. */
    with_npp &= line->kind != JOB_DISTANCE ||
                memchr(picture->pixels, 0, picture->stride * (size_t)picture->height);
    double best = INFINITY;
    const char *name = NULL;
    require(!with_npp || rivals_prepare(bench->npp, line->kind, line->size, &result));
    for (int way = 0; with_npp && rivals_name(bench->npp, line->kind, way); way++) {
        double time = measure_npp(bench, line->kind, way);
        name = time < best ? rivals_name(bench->npp, line->kind, way) : name;
        best = fmin(best, time);
    }
    if (name) {
        printf("\t%.1f\t%.2f\t%s", 1e3 * best, best / copy, name);
    }
    printf("\n");
    (void)fflush(stdout);
}

static void paint(stand *bench, int width, int height, const char *data, const fsc_frame *photo)
{
    const table *chosen = bench->table;
    fsc_frame painted;
    require(fsc_frame_create_as(NULL, width, height,
                                chosen->masking ? FSC_FORMAT_RGBA8 : chosen->format,
                                FSC_MEMORY_HOST, &painted, &error) == FSC_OK);
    require(picture_paint(data, photo, &painted) ||
            fsc_fail(&error, FSC_ERROR_ARGUMENT, "there is no data named %s", data) == FSC_OK);
    fsc_chain *masking = NULL;
    require(!fsc_chain_parse(chosen->masking ? chosen->masking : "none", &masking, &error) &&
            !fsc_frame_create_as(NULL, width, height, chosen->format, FSC_MEMORY_HOST,
                                 &bench->picture, &error) &&
            !fsc_run(bench->cpu, masking, &painted, &bench->picture, NULL, &error));
    fsc_chain_destroy(masking);
    fsc_frame_destroy(&painted);
}

/* Destinations have room for four bytes a pixel. The sources alone fill the rotation, since some
 * results are small. */
static void set_up(stand *bench, const char *size, const char *data, const fsc_frame *photo)
{
    char *rest = NULL;
    int width = (int)strtol(size, &rest, 10);
    int height = *rest == 'x' ? (int)strtol(rest + 1, NULL, 10) : 0;
    paint(bench, width, height, data, photo);
    require(!fsc_frame_create(NULL, width, height, FSC_MEMORY_HOST, &bench->expected, &error) &&
            !fsc_frame_create(NULL, width, height, FSC_MEMORY_HOST, &bench->found, &error));
    const fsc_format format = bench->table->format;
    double pairs = ceil(rotated_bytes / ((double)bench->picture.stride * height));
    bench->pairs = (int)fmax(FEWEST_PAIRS, fmin(MOST_PAIRS, pairs));
    for (int index = 0; index < bench->pairs; index++) {
        fsc_frame *source = &bench->sources[index];
        require(!fsc_frame_create_as(bench->gpu, width, height, format, FSC_MEMORY_CUDA, source,
                                     &error) &&
                !fsc_frame_create(bench->gpu, width, height, FSC_MEMORY_CUDA,
                                  &bench->destinations[index], &error) &&
                !fsc_run(bench->gpu, NULL, index ? bench->sources : &bench->picture, source, NULL,
                         &error));
    }
    bench->npp = rivals_create(width, height, format);
    require(bench->npp != NULL);
}

static void take_down(stand *bench)
{
    rivals_destroy(bench->npp);
    for (int index = 0; index < bench->pairs; index++) {
        fsc_frame_destroy(&bench->sources[index]);
        fsc_frame_destroy(&bench->destinations[index]);
    }
    fsc_frame_destroy(&bench->picture);
    fsc_frame_destroy(&bench->expected);
    fsc_frame_destroy(&bench->found);
}

int main(int count, char **arguments)
{
    (void)count;
    static request asked;
    static stand bench;
    require(request_read(arguments, &asked, &error) == FSC_OK);
    require(!fsc_objects_create(&bench.objects[0], &error) &&
            !fsc_objects_create(&bench.objects[1], &error));
    image photo;
    require((asked.image ? image_load(asked.image, NULL, &photo, &error)
                         : sample_load(&photo, &error)) == FSC_OK);
    fsc_context_options options = {.size = sizeof options, .devices = "cuda"};
    require(fsc_context_create(&options, &bench.gpu, &error) == FSC_OK);
    options.devices = "cpu";
    require(fsc_context_create(&options, &bench.cpu, &error) == FSC_OK);
    fsc_frame colours;
    require(fsc_frame_create(NULL, photo.frame.width, photo.frame.height, FSC_MEMORY_HOST, &colours,
                             &error) == FSC_OK);
    require(fsc_run(bench.cpu, NULL, &photo.frame, &colours, NULL, &error) == FSC_OK);
    require(fsc_timer_create(bench.gpu, MOST_RUNS + 1, &bench.timer, &error) == FSC_OK);
    for (int index = 0; index <= MOST_RUNS; index++) {
        require(cudaEventCreate(&bench.events[index]) == cudaSuccess);
    }
    printf(
        "# %s, "
        "%s\nsize\tformat\tchain\tcopy_us\tus\ttimes_copy\ttarget\tnpp_us\tnpp_times_copy\tnpp\n",
        fsc_context_name(bench.gpu), asked.data);
    for (const char **size = asked.sizes; *size; size++) {
        for (int index = 0; index < TABLES; index++) {
            if (asked.tables && !(asked.tables >> index & 1)) {
                continue;
            }
            bench.table = &tables[index];
            set_up(&bench, *size, asked.data, &colours);
            const row *line = asked.rows[0].spec ? asked.rows : bench.table->rows;
            for (; line->spec; line++) {
                report_row(&bench, line, asked.with_npp);
            }
            take_down(&bench);
        }
    }
    fsc_objects_destroy(bench.objects[0]);
    fsc_objects_destroy(bench.objects[1]);
    fsc_timer_destroy(bench.timer);
    fsc_context_destroy(bench.cpu);
    fsc_context_destroy(bench.gpu);
    fsc_frame_destroy(&colours);
    image_destroy(&photo);
    return 0;
}
