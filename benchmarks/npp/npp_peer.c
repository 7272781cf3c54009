/* filterscope (through its public API), NPP and a device copy, side by side in one run.
 *
 *     npp_peer [--image FILE] [--size WxH]... [--data photo|noise|flat|spiral] [--no-npp] [SPEC]...
 *
 * It prints a line of tab-separated values for each row and size. Given chains, it times those in
 * place of its own rows. Every result that filterscope was timed on is checked against the CPU. */
#include <filterscope/filterscope.h>

#include <cuda_runtime_api.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/sample.h"
#include "pictures.h"
#include "rivals.h"

enum { MOST_RUNS = 96, FEWEST_PAIRS = 2, MOST_PAIRS = 64, MOST_SIZES = 8, MOST_ROWS = 256 };
/* Far more than any cache, so that every run reads and writes device memory. */
static const double rotated_bytes = 512e6;
static const double milliseconds_a_row = 60;

typedef struct row {
    const char *spec;
    double target; /* times the copy, at 3840x2160 on an H100 */
    job kind;
    int size;
} row;

static const row own_rows[] = {
    {"sobel", 1.1, JOB_SOBEL, 0},
    {"box=1", 1.2, JOB_BOX, 1},
    {"box=2", 1.3, JOB_BOX, 2},
    {"box=8", 1.7, JOB_BOX, 8},
    {"box=32", 2.4, JOB_BOX, 32},
    {"box=100", 3.3, JOB_BOX, 100},
    {"gaussian=1", 1.4, JOB_GAUSSIAN, 1},
    {"gaussian=2", 1.9, JOB_GAUSSIAN, 2},
    {"gaussian=8", 4.5, JOB_GAUSSIAN, 8},
    {"median=1", 1.4, JOB_MEDIAN, 1},
    {"median=2", 6, JOB_MEDIAN, 2},
    {"median=3", 14, JOB_MEDIAN, 3},
    {"median=7", 80, JOB_MEDIAN, 7},
    {"dilate=1", 1.1, JOB_DILATE, 1},
    {"dilate=7", 2, JOB_DILATE, 7},
    {"bilateral=2", 5, JOB_BILATERAL, 2},
    {"bilateral=4", 15, JOB_BILATERAL, 4},
    {"canny", 3.5, JOB_CANNY, 0},
    {"levels=2.2,invert", 1.05, JOB_TABLE, 0},
    {"grayscale,levels=2.2,threshold", 1.05, JOB_THRESHOLD, 0},
    {"gaussian=1,sobel,threshold", 1.8, JOB_EDGE_CHAIN, 1},
};

typedef struct stand {
    fsc_context *gpu;
    fsc_context *cpu;
    rivals *npp;
    fsc_frame picture;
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

static void check_result(const stand *bench, const fsc_chain *chain, const char *spec)
{
    const fsc_frame *picture = &bench->picture;
    fsc_frame frames[2];
    for (int index = 0; index < 2; index++) {
        require(fsc_frame_create(NULL, picture->width, picture->height, FSC_MEMORY_HOST,
                                 &frames[index], &error) == FSC_OK);
    }
    require(fsc_run(bench->cpu, chain, picture, &frames[0], NULL, &error) == FSC_OK);
    require(fsc_run(bench->gpu, NULL, &bench->destinations[0], &frames[1], NULL, &error) == FSC_OK);
    if (memcmp(frames[0].pixels, frames[1].pixels, picture->stride * (size_t)picture->height) !=
        0) {
        require(fsc_fail(&error, FSC_ERROR_DEVICE, "%s differs from the CPU", spec) == FSC_OK);
    }
    fsc_frame_destroy(&frames[0]);
    fsc_frame_destroy(&frames[1]);
}

static void report_row(stand *bench, const row *line, bool with_npp)
{
    fsc_chain *chain = NULL;
    require(fsc_chain_parse(line->spec, &chain, &error) == FSC_OK);
    double copy = measure(bench, (entrant){0});
    double ours = measure(bench, (entrant){.chain = chain});
    check_result(bench, chain, line->spec);
    fsc_chain_destroy(chain);
    printf("%dx%d\t%s\t%.1f\t%.1f\t%.2f\t%g", bench->picture.width, bench->picture.height,
           line->spec, 1e3 * copy, 1e3 * ours, ours / copy, line->target);

    double best = INFINITY;
    const char *name = NULL;
    require(!with_npp || rivals_prepare(bench->npp, line->kind, line->size));
    for (int way = 0; with_npp && rivals_name(line->kind, way); way++) {
        (void)fsc_fail(&error, FSC_ERROR_DEVICE, "CUDA failed in NPP's %s",
                       rivals_name(line->kind, way));
        double time = measure(bench, (entrant){.kind = line->kind, .way = way});
        name = time < best ? rivals_name(line->kind, way) : name;
        best = fmin(best, time);
    }
    if (name) {
        printf("\t%.1f\t%.2f\t%s", 1e3 * best, best / copy, name);
    }
    printf("\n");
    (void)fflush(stdout);
}

static void set_up(stand *bench, const char *size, const char *data, const fsc_frame *photo)
{
    char *rest = NULL;
    int width = (int)strtol(size, &rest, 10);
    int height = *rest == 'x' ? (int)strtol(rest + 1, NULL, 10) : 0;
    require(fsc_frame_create(NULL, width, height, FSC_MEMORY_HOST, &bench->picture, &error) ==
            FSC_OK);
    require(picture_paint(data, photo, &bench->picture) ||
            fsc_fail(&error, FSC_ERROR_ARGUMENT, "there is no data named %s", data) == FSC_OK);
    double pairs = ceil(rotated_bytes / (8.0 * width * height));
    bench->pairs = (int)fmax(FEWEST_PAIRS, fmin(MOST_PAIRS, pairs));
    for (int index = 0; index < 2 * bench->pairs; index++) {
        fsc_frame *frame = &(index % 2 ? bench->destinations : bench->sources)[index / 2];
        require(fsc_frame_create(bench->gpu, width, height, FSC_MEMORY_CUDA, frame, &error) ==
                FSC_OK);
        require(fsc_run(bench->gpu, NULL, index ? bench->sources : &bench->picture, frame, NULL,
                        &error) == FSC_OK);
    }
    bench->npp = rivals_create(width, height);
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
}

typedef struct request {
    const char *image;
    const char *data;
    const char *sizes[MOST_SIZES + 1];
    row rows[MOST_ROWS + 1];
    bool with_npp;
} request;

static void read_request(char **arguments, request *asked)
{
    *asked = (request){.data = "photo",
                       .sizes = {"1920x1080", "3840x2160", "7680x4320", "4001x2999"},
                       .with_npp = true};
    memcpy(asked->rows, own_rows, sizeof own_rows);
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
        } else if (strcmp(*word, "--no-npp") == 0) {
            asked->with_npp = false;
        } else {
            require((**word != '-' && rows < MOST_ROWS) ||
                    fsc_fail(&error, FSC_ERROR_ARGUMENT, "cannot take %s", *word) == FSC_OK);
            asked->rows[rows++] = (row){.spec = *word};
            asked->rows[rows].spec = NULL;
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
    require(fsc_timer_create(bench.gpu, MOST_RUNS + 1, &bench.timer, &error) == FSC_OK);
    for (int index = 0; index <= MOST_RUNS; index++) {
        require(cudaEventCreate(&bench.events[index]) == cudaSuccess);
    }
    printf("# %s, %s\nsize\tchain\tcopy_us\tus\ttimes_copy\ttarget\tnpp_us\tnpp_times_copy\tnpp\n",
           fsc_context_name(bench.gpu), asked.data);
    for (const char **size = asked.sizes; *size; size++) {
        set_up(&bench, *size, asked.data, &photo.frame);
        for (const row *line = asked.rows; line->spec; line++) {
            report_row(&bench, line, asked.with_npp);
        }
        take_down(&bench);
    }
    fsc_timer_destroy(bench.timer);
    fsc_context_destroy(bench.cpu);
    fsc_context_destroy(bench.gpu);
    image_destroy(&photo);
    return 0;
}
