#include "stand.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/sample.h"
#include "pictures.h"

enum { FEWEST_PAIRS = 2 };
/* Far more than any cache, so that every run reads and writes device memory. */
static const double rotated_bytes = 512e6;
/* A run that takes this many milliseconds is not repeated. */
static const double slow_run = 700;

fsc_error stand_error = {FSC_OK, "a call to the device failed"};

void require(bool holds)
{
    if (!holds) {
        (void)fprintf(stderr, "benchmark: %s\n", stand_error.message);
        exit(1);
    }
}

static void run_now(fsc_context *context, const fsc_chain *chain, const fsc_frame *source,
                    fsc_frame *destination)
{
    require(fsc_run(context, chain, source, destination, NULL, &stand_error) == FSC_OK);
}

static fsc_frame host_frame(int width, int height, fsc_format format)
{
    fsc_frame frame;
    require(
        !fsc_frame_create_as(NULL, width, height, format, FSC_MEMORY_HOST, &frame, &stand_error));
    return frame;
}

void stand_open(stand *bench, const char *device, const char *path, double milliseconds)
{
    *bench = (stand){.milliseconds = milliseconds};
    fsc_context_options options = {.size = sizeof options, .devices = device};
    require(fsc_context_create(&options, &bench->device, &stand_error) == FSC_OK);
    options.devices = "cpu";
    require(fsc_context_create(&options, &bench->cpu, &stand_error) == FSC_OK);
    require(fsc_timer_create(bench->device, MOST_RUNS + 1, &bench->timer, &stand_error) == FSC_OK);
    image photo;
    require(
        !(path ? image_load(path, NULL, &photo, &stand_error) : sample_load(&photo, &stand_error)));
    bench->photo = host_frame(photo.frame.width, photo.frame.height, FSC_FORMAT_RGBA8);
    run_now(bench->cpu, NULL, &photo.frame, &bench->photo);
    image_destroy(&photo);
}

void stand_close(stand *bench)
{
    fsc_frame_destroy(&bench->photo);
    fsc_timer_destroy(bench->timer);
    fsc_context_destroy(bench->cpu);
    fsc_context_destroy(bench->device);
}

static void paint(stand *bench, int width, int height, const char *data, fsc_format format,
                  const char *preparation)
{
    fsc_frame painted = host_frame(width, height, preparation ? FSC_FORMAT_RGBA8 : format);
    require(picture_paint(data, &bench->photo, &painted) ||
            !fsc_fail(&stand_error, FSC_ERROR_ARGUMENT, "there is no data named %s", data));
    fsc_chain *chain = NULL;
    require(!fsc_chain_parse(preparation ? preparation : "none", &chain, &stand_error));
    bench->picture = host_frame(width, height, format);
    run_now(bench->cpu, chain, &painted, &bench->picture);
    fsc_chain_destroy(chain);
    fsc_frame_destroy(&painted);
}

/* The sources alone fill the rotation, since some results are small. */
void stand_set_up(stand *bench, const char *size, const char *data, fsc_format format,
                  const char *preparation)
{
    char *rest = NULL;
    const int width = (int)strtol(size, &rest, 10);
    const int height = *rest == 'x' ? (int)strtol(rest + 1, NULL, 10) : 0;
    paint(bench, width, height, data, format, preparation);
    bench->expected = host_frame(width, height, FSC_FORMAT_RGBA8);
    bench->found = host_frame(width, height, FSC_FORMAT_RGBA8);
    const double pairs = ceil(rotated_bytes / ((double)bench->picture.stride * height));
    bench->pairs = (int)fmax(FEWEST_PAIRS, fmin(MOST_PAIRS, pairs));
    for (int index = 0; index < bench->pairs; index++) {
        fsc_frame *source = &bench->sources[index];
        require(!fsc_frame_create_as(bench->device, width, height, format, FSC_MEMORY_CUDA, source,
                                     &stand_error) &&
                !fsc_frame_create(bench->device, width, height, FSC_MEMORY_CUDA,
                                  &bench->destinations[index], &stand_error));
        run_now(bench->device, NULL, index ? bench->sources : &bench->picture, source);
    }
    stand_shape_results(bench, width, height, format);
}

void stand_take_down(stand *bench)
{
    for (int index = 0; index < bench->pairs; index++) {
        fsc_frame_destroy(&bench->sources[index]);
        fsc_frame_destroy(&bench->destinations[index]);
    }
    fsc_frame_destroy(&bench->picture);
    fsc_frame_destroy(&bench->expected);
    fsc_frame_destroy(&bench->found);
}

static void shape(fsc_frame *frame, int width, int height, fsc_format format)
{
    frame->width = width;
    frame->height = height;
    frame->format = format;
    frame->stride = (size_t)width * fsc_format_pixel_bytes(format);
}

void stand_shape_results(stand *bench, int width, int height, fsc_format format)
{
    shape(&bench->expected, width, height, format);
    shape(&bench->found, width, height, format);
    for (int index = 0; index < bench->pairs; index++) {
        shape(&bench->destinations[index], width, height, format);
    }
}

static bool run_chain(stand *bench, const entrant *self, int pair)
{
    const fsc_run_options options = {.size = sizeof options, .asynchronous = true};
    require(!fsc_run(bench->device, self->work, &bench->sources[pair], &bench->destinations[pair],
                     &options, &stand_error));
    return true;
}

static void mark(const stand *bench, int index)
{
    require(fsc_timer_mark(bench->timer, index, &stand_error) == FSC_OK);
}

static double span(const stand *bench, int index)
{
    double milliseconds = 0;
    require(fsc_timer_read(bench->timer, index, index + 1, &milliseconds, &stand_error) == FSC_OK);
    return milliseconds;
}

entrant stand_chain(const fsc_chain *chain)
{
    return (entrant){run_chain, mark, span, chain};
}

static int compare_times(const void *first, const void *second)
{
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

static double time_runs(stand *bench, const entrant *who, int runs)
{
    who->mark(bench, 0);
    for (int index = 0; index < runs; index++) {
        if (!who->run(bench, who, index % bench->pairs)) {
            return INFINITY;
        }
        who->mark(bench, index + 1);
    }
    double times[MOST_RUNS];
    for (int index = 0; index < runs; index++) {
        times[index] = who->span(bench, index);
    }
    qsort(times, (size_t)runs, sizeof *times, compare_times);
    return times[runs / 2];
}

/* The first run loads the code, and the second says how many there is time for. */
double stand_measure(stand *bench, const entrant *who)
{
    const double first = time_runs(bench, who, 1);
    if (first > slow_run) {
        return first;
    }
    const double second = time_runs(bench, who, 1);
    const int runs = (int)fmin(MOST_RUNS, bench->milliseconds / second);
    return runs < 2 ? second : time_runs(bench, who, runs);
}

void stand_collect(stand *bench)
{
    run_now(bench->device, NULL, bench->destinations, &bench->found);
}

void stand_check(stand *bench, const fsc_chain *chain, const char *name, double tolerance)
{
    run_now(bench->cpu, chain, &bench->picture, &bench->expected);
    stand_collect(bench);
    require(picture_difference(&bench->expected, &bench->found, 0) <= tolerance ||
            !fsc_fail(&stand_error, FSC_ERROR_DEVICE, "%s differs from the CPU", name));
}
