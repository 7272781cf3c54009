/* filterscope (through its public API), NPP and a device copy, side by side in one run.
 *
 *     npp_peer [--image FILE] [--size WxH]... [--format rgba8|grey16|grey32f]...
 *              [--data photo|noise|flat|spiral] [--no-npp] [SPEC]...
 *
 * It prints a line of tab-separated values for each row, size and format. Given chains, it times
 * those in place of its own rows. Every result that filterscope was timed on is checked against the
 * CPU, and on one channel so is NPP's. */
#include <filterscope/filterscope.h>

#include <cuda_runtime_api.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/sample.h"
#include "pictures.h"
#include "rows.h"

enum {
    FORMATS = 3,
    MOST_RUNS = 96,
    FEWEST_PAIRS = 2,
    MOST_PAIRS = 64,
    MOST_SIZES = 8,
    MOST_ROWS = 256
};
/* Far more than any cache, so that every run reads and writes device memory. */
static const double rotated_bytes = 512e6;
static const double milliseconds_a_row = 60;
static const fsc_format formats[FORMATS] = {FSC_FORMAT_RGBA8, FSC_FORMAT_GREY16,
                                            FSC_FORMAT_GREY32F};
/* As parts of the nominal range. Devices may add up a box of floats in different orders; NPP also
 * rounds between its passes, and some of its functions round down. */
static const double float_box_tolerance = 1e-6;
static const double npp_tolerance = 1e-4;

typedef struct stand {
    fsc_context *gpu;
    fsc_context *cpu;
    rivals *npp;
    fsc_frame picture;
    fsc_frame expected; /* what the CPU makes of it */
    fsc_frame found;
    int pairs;
    fsc_frame sources[MOST_PAIRS];
    fsc_frame destinations[MOST_PAIRS];
    fsc_timer *timer;
    cudaEvent_t events[MOST_RUNS + 1];
} stand;

/* One of filterscope's chains (NULL is the copy), or else one of NPP's ways. */
typedef struct entrant {
    const fsc_chain *chain;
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
        if (who.kind == JOB_NONE) {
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

/* Puts the picture back in the destination that is checked, so that no earlier result can pass. */
static double measure_afresh(stand *bench, entrant who)
{
    require(fsc_run(bench->gpu, NULL, bench->sources, bench->destinations, NULL, &error) == FSC_OK);
    return measure(bench, who);
}

static double difference_from_cpu(stand *bench, int margin)
{
    require(cudaDeviceSynchronize() == cudaSuccess);
    require(fsc_run(bench->gpu, NULL, bench->destinations, &bench->found, NULL, &error) == FSC_OK);
    return picture_difference(&bench->expected, &bench->found, margin);
}

/* Infinity if NPP refuses, or on one channel if its result is not the job's. */
static double measure_npp(stand *bench, job kind, int way)
{
    const char *name = rivals_name(bench->npp, kind, way);
    (void)fsc_fail(&error, FSC_ERROR_DEVICE, "CUDA failed in NPP's %s", name);
    double time = measure_afresh(bench, (entrant){.kind = kind, .way = way});
    if (isinf(time) || bench->picture.format == FSC_FORMAT_RGBA8) {
        return time;
    }
    require(rivals_deliver(bench->npp, kind, way, bench->destinations[0].pixels));
    double difference = difference_from_cpu(bench, RIVALS_MARGIN);
    if (difference > npp_tolerance) {
        (void)fprintf(
            stderr,
            "npp_peer: NPP's %s (%.1f us) is left out: on %s it is off by %g of the range\n", name,
            1e3 * time, fsc_format_name(bench->picture.format), difference);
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
    require(fsc_run(bench->cpu, chain, picture, &bench->expected, NULL, &error) == FSC_OK);
    double copy = measure(bench, (entrant){0});
    double ours = measure_afresh(bench, (entrant){.chain = chain});
    fsc_chain_destroy(chain);
    bool exact = sample != FSC_SAMPLE_F32 || !strstr(line->spec, "box");
    require(difference_from_cpu(bench, 0) <= (exact ? 0 : float_box_tolerance) ||
            fsc_fail(&error, FSC_ERROR_DEVICE, "%s differs from the CPU", line->spec) == FSC_OK);
    printf("%dx%d\t%s\t%s\t%.1f\t%.1f\t%.2f\t%g", picture->width, picture->height,
           fsc_format_name(picture->format), line->spec, 1e3 * copy, 1e3 * ours, ours / copy,
           line->targets[sample]);

    double best = INFINITY;
    const char *name = NULL;
    require(!with_npp || rivals_prepare(bench->npp, line->kind, line->size));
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

static void set_up(stand *bench, const char *size, fsc_format format, const char *data,
                   const fsc_frame *photo)
{
    char *rest = NULL;
    int width = (int)strtol(size, &rest, 10);
    int height = *rest == 'x' ? (int)strtol(rest + 1, NULL, 10) : 0;
    fsc_frame *on_host[] = {&bench->picture, &bench->expected, &bench->found};
    for (size_t index = 0; index < sizeof on_host / sizeof(fsc_frame *); index++) {
        require(fsc_frame_create_as(NULL, width, height, format, FSC_MEMORY_HOST, on_host[index],
                                    &error) == FSC_OK);
    }
    require(picture_paint(data, photo, &bench->picture) ||
            fsc_fail(&error, FSC_ERROR_ARGUMENT, "there is no data named %s", data) == FSC_OK);
    double pairs = ceil(rotated_bytes / (2.0 * (double)bench->picture.stride * height));
    bench->pairs = (int)fmax(FEWEST_PAIRS, fmin(MOST_PAIRS, pairs));
    for (int index = 0; index < 2 * bench->pairs; index++) {
        fsc_frame *frame = &(index % 2 ? bench->destinations : bench->sources)[index / 2];
        require(fsc_frame_create_as(bench->gpu, width, height, format, FSC_MEMORY_CUDA, frame,
                                    &error) == FSC_OK);
        require(fsc_run(bench->gpu, NULL, index ? bench->sources : &bench->picture, frame, NULL,
                        &error) == FSC_OK);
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

typedef struct request {
    const char *image;
    const char *data;
    const char *sizes[MOST_SIZES + 1];
    unsigned formats;        /* a bit for each of those above; none is all */
    row rows[MOST_ROWS + 1]; /* none is the benchmark's own */
    bool with_npp;
} request;

static unsigned format_bit(const char *name)
{
    int index = 0;
    while (index < FORMATS && strcmp(name, fsc_format_name(formats[index])) != 0) {
        index++;
    }
    require(index < FORMATS ||
            fsc_fail(&error, FSC_ERROR_ARGUMENT, "there are no rows for %s", name) == FSC_OK);
    return 1U << index;
}

static void read_request(char **arguments, request *asked)
{
    *asked = (request){.data = "photo",
                       .sizes = {"1920x1080", "3840x2160", "7680x4320", "4001x2999"},
                       .with_npp = true};
    int sizes = 0;
    int rows = 0;
    for (char **word = arguments + 1; *word; word++) {
        if (strcmp(*word, "--image") == 0 && word[1]) {
            asked->image = *++word;
        } else if (strcmp(*word, "--data") == 0 && word[1]) {
            asked->data = *++word;
        } else if (strcmp(*word, "--size") == 0 && word[1] && sizes < MOST_SIZES) {
            asked->sizes[sizes++] = *++word;
            asked->sizes[sizes] = NULL;
        } else if (strcmp(*word, "--format") == 0 && word[1]) {
            asked->formats |= format_bit(*++word);
        } else if (strcmp(*word, "--no-npp") == 0) {
            asked->with_npp = false;
        } else {
            require((**word != '-' && rows < MOST_ROWS) ||
                    fsc_fail(&error, FSC_ERROR_ARGUMENT, "cannot take %s", *word) == FSC_OK);
            asked->rows[rows++] = (row){.spec = *word};
        }
    }
}

int main(int count, char **arguments)
{
    (void)count;
    static request asked;
    static stand bench;
    read_request(arguments, &asked);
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
        for (int index = 0; index < FORMATS; index++) {
            if (asked.formats && !(asked.formats >> index & 1)) {
                continue;
            }
            set_up(&bench, *size, formats[index], asked.data, &colours);
            const row *line = asked.rows[0].spec ? asked.rows : rows_for(formats[index]);
            for (; line->spec; line++) {
                report_row(&bench, line, asked.with_npp);
            }
            take_down(&bench);
        }
    }
    fsc_timer_destroy(bench.timer);
    fsc_context_destroy(bench.cpu);
    fsc_context_destroy(bench.gpu);
    fsc_frame_destroy(&colours);
    image_destroy(&photo);
    return 0;
}
