/* What frames of 256x256 cost, alone and in a batch of 1,024.
 *
 *     small_frames DEVICE [FORMAT CHAIN]...
 *
 * All times are by the host's clock, in microseconds:
 *
 *     waited    one frame, from the call until its result is ready
 *     queued    one frame, among many that are queued back to back
 *     host      the part of that which the calling thread spends
 *     stream    the same, in a stream of the caller's
 *     batch     the whole batch; then that for each frame, and as a multiple of copying the batch
 *
 * Frames from each batch are checked against the CPU's result for them alone. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/pictures.h"
#include "common/stand.h"
#include "platform/clock.h"

enum {
    SIDE = 256,
    FRAMES = 1024,
    TILES_ACROSS = 16,
    TILES_DOWN = 8,
    SINGLE_RUNS = 100,
    ROUNDS = 5,
    CHECKED = 4
};

static const char *const usual_rows[][2] = {
    {"rgba8", "invert"},
    {"rgba8", "box=1,sobel"},
    {"rgba8", "gaussian=2"},
    {"rgba8", "median=2"},
    {"rgba8", "threshold=otsu=true,open=2"},
    {"rgba8", "clahe"},
    {"rgba8", "canny"},
    {"rgb8", "gaussian=2"},
    {"planar-rgb8", "gaussian=2"},
    {"planar-rgb8", "canny"},
    {"planar-rgb32f", "gaussian=2"},
    {"grey16", "median=1"},
};

/* FRAMES frames, one after another. */
typedef struct tensor {
    fsc_frame memory;
    fsc_frame first;
    ptrdiff_t frame_bytes;
} tensor;

typedef struct trial {
    fsc_context *device;
    const fsc_chain *chain;
    tensor source;
    tensor destination;
} trial;

static tensor tensor_on(fsc_context *context, fsc_format format, int frames)
{
    const fsc_layout layout = fsc_format_layout(format);
    const int planes = layout == FSC_LAYOUT_PLANAR_RGB    ? 3
                       : layout == FSC_LAYOUT_PLANAR_RGBA ? 4
                                                          : 1;
    const size_t stride = SIDE * fsc_format_pixel_bytes(format);
    tensor made = {.frame_bytes = (ptrdiff_t)stride * SIDE * planes};
    require(!fsc_frame_create_as(context, (int)made.frame_bytes / 64, 4 * frames,
                                 FSC_FORMAT_RGBA32F, fsc_context_memory(context), &made.memory,
                                 &stand_error));
    made.first = (fsc_frame){made.memory.pixels, stride,         SIDE, SIDE, format,
                             made.memory.memory, FSC_ORIGIN_TOP, true};
    return made;
}

static fsc_frame frame_at(const tensor *whole, int index)
{
    fsc_frame frame = whole->first;
    frame.pixels = (uint8_t *)frame.pixels + whole->frame_bytes * index;
    return frame;
}

/* The frames are the photograph's tiles, a row of which is itself a batch. */
static void fill(fsc_context *context, const fsc_frame *photo, const tensor *to)
{
    const fsc_batch row = {.size = sizeof row,
                           .frames = TILES_ACROSS,
                           .source.frame = (ptrdiff_t)4 * SIDE,
                           .destination.frame = to->frame_bytes};
    for (int index = 0; index < FRAMES; index += TILES_ACROSS) {
        fsc_frame tile;
        fsc_frame place = frame_at(to, index);
        const int top = index / TILES_ACROSS % TILES_DOWN * SIDE;
        require(!fsc_frame_crop(photo, 0, top, SIDE, SIDE, &tile, &stand_error) &&
                !fsc_run_batch(context, NULL, &tile, &place, &row, NULL, &stand_error));
    }
}

typedef struct timing {
    double host;
    double whole;
} timing;

/* The least of a few rounds. */
static timing time_single(const trial *work, bool asynchronous, void *stream)
{
    const fsc_run_options options = {
        .size = sizeof options, .asynchronous = asynchronous, .stream = stream};
    timing least = {INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        const double start = os_clock_seconds();
        for (int run = 0; run < SINGLE_RUNS; run++) {
            const fsc_frame source = frame_at(&work->source, run);
            fsc_frame destination = frame_at(&work->destination, run);
            require(
                !fsc_run(work->device, work->chain, &source, &destination, &options, &stand_error));
        }
        least.host = fmin(least.host, (os_clock_seconds() - start) * 1e6 / SINGLE_RUNS);
        require(!fsc_context_wait(work->device, &stand_error));
        least.whole = fmin(least.whole, (os_clock_seconds() - start) * 1e6 / SINGLE_RUNS);
    }
    return least;
}

static double time_batch(const trial *work, const fsc_chain *chain)
{
    const fsc_batch batch = {.size = sizeof batch,
                             .frames = FRAMES,
                             .source.frame = work->source.frame_bytes,
                             .destination.frame = work->destination.frame_bytes};
    fsc_frame destination = work->destination.first;
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = os_clock_seconds();
        require(!fsc_run_batch(work->device, chain, &work->source.first, &destination, &batch, NULL,
                               &stand_error));
        least = fmin(least, (os_clock_seconds() - start) * 1e6);
    }
    return least;
}

static void check(const trial *work, fsc_context *cpu, const char *spec)
{
    tensor pair = tensor_on(cpu, work->source.first.format, 2);
    fsc_frame expected = frame_at(&pair, 0);
    fsc_frame found = frame_at(&pair, 1);
    for (int index = 0; index < FRAMES; index += (FRAMES - 1) / (CHECKED - 1)) {
        const fsc_frame source = frame_at(&work->source, index);
        const fsc_frame result = frame_at(&work->destination, index);
        require(!fsc_run(cpu, work->chain, &source, &expected, NULL, &stand_error) &&
                !fsc_run(cpu, NULL, &result, &found, NULL, &stand_error));
        require(memcmp(expected.pixels, found.pixels, (size_t)pair.frame_bytes) == 0 ||
                !fsc_fail(&stand_error, FSC_ERROR_DEVICE, "frame %d of %s differs from the CPU's",
                          index, spec));
    }
    fsc_frame_destroy(&pair.memory);
}

static fsc_format format_named(const char *name)
{
    fsc_format format = FSC_FORMAT_RGBA8;
    while (fsc_format_name(format) && strcmp(fsc_format_name(format), name) != 0) {
        format++;
    }
    require(fsc_format_name(format) ||
            !fsc_fail(&stand_error, FSC_ERROR_ARGUMENT, "there is no format named %s", name));
    return format;
}

static void measure(const stand *bench, const fsc_frame *photo, const char *format,
                    const char *spec)
{
    void *const per_thread_stream = (void *)2; /* cudaStreamPerThread */
    fsc_chain *chain = NULL;
    require(!fsc_chain_parse(spec, &chain, &stand_error));
    trial work = {bench->device, chain, tensor_on(bench->device, format_named(format), FRAMES),
                  tensor_on(bench->device, format_named(format), FRAMES)};
    fill(bench->device, photo, &work.source);
    const timing waited = time_single(&work, false, NULL);
    const timing queued = time_single(&work, true, NULL);
    const timing in_stream = time_single(&work, true, per_thread_stream);
    const double copy = time_batch(&work, NULL);
    const double batch = time_batch(&work, chain);
    check(&work, bench->cpu, spec);
    printf("%s\t%s\t%.1f\t%.1f\t%.1f\t%.1f\t%.0f\t%.2f\t%.2f\n", format, spec, waited.whole,
           queued.whole, queued.host, in_stream.host, batch, batch / FRAMES, batch / copy);
    (void)fflush(stdout);
    fsc_frame_destroy(&work.source.memory);
    fsc_frame_destroy(&work.destination.memory);
    fsc_chain_destroy(chain);
}

int main(int count, char **arguments)
{
    require(count % 2 == 0 || !fsc_fail(&stand_error, FSC_ERROR_ARGUMENT,
                                        "usage: small_frames DEVICE [FORMAT CHAIN]..."));
    static stand bench;
    stand_open(&bench, arguments[1], NULL, 0);
    fsc_frame painted = {0};
    fsc_frame photo = {0};
    const int side = TILES_ACROSS * SIDE;
    require(
        !fsc_frame_create(NULL, side, TILES_DOWN * SIDE, FSC_MEMORY_HOST, &painted, &stand_error) &&
        picture_paint("photo", &bench.photo, &painted) &&
        !fsc_frame_create(bench.device, side, TILES_DOWN * SIDE, fsc_context_memory(bench.device),
                          &photo, &stand_error) &&
        !fsc_run(bench.device, NULL, &painted, &photo, NULL, &stand_error));
    printf("# %s\n", fsc_context_name(bench.device));
    puts("format\tchain\twaited\tqueued\thost\tstream\tbatch\ta_frame\tcopies");
    for (size_t row = 0; count == 2 && row < sizeof usual_rows / sizeof *usual_rows; row++) {
        measure(&bench, &photo, usual_rows[row][0], usual_rows[row][1]);
    }
    for (int index = 2; index < count; index += 2) {
        measure(&bench, &photo, arguments[index], arguments[index + 1]);
    }
    fsc_frame_destroy(&photo);
    fsc_frame_destroy(&painted);
    stand_close(&bench);
    return 0;
}
