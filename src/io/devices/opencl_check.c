#include "io/devices/opencl_check.h"

#include <math.h>
#include <string.h>

#include "io/devices/cached_context.h"
#include "io/sample.h"
#include "platform/clock.h"

/* The first is heavy enough to want a GPU: with a light one, reading the result back would decide
 * the time. The second has doubles, division, fmaf and roots, on a corner of the picture. */
#define TIMED_CHAIN "gaussian=8,median=3,sobel"
#define FLOAT_CHAIN "convert=float,bilateral=1,sobel=rgb"
enum { TIMED_RUNS = 4, CORNER_SIDE = 256 };

typedef struct timed_device {
    fsc_context *context;
    double (*clock)(void);
    fsc_frame source; /* where the context keeps frames */
    fsc_frame result; /* on the host */
    double seconds;   /* the least of any run */
} timed_device;

static fsc_status run_on(timed_device *device, const fsc_chain *chain, const fsc_frame *picture,
                         fsc_format format, int runs, fsc_error *error)
{
    if (fsc_frame_create(device->context, picture->width, picture->height,
                         fsc_context_memory(device->context), &device->source, error) ||
        fsc_frame_create_as(NULL, picture->width, picture->height, format, FSC_MEMORY_HOST,
                            &device->result, error) ||
        fsc_run(device->context, NULL, picture, &device->source, NULL, error)) {
        return error->status;
    }
    fsc_status status = FSC_OK;
    device->seconds = INFINITY;
    for (int run = 0; status == FSC_OK && run < runs; run++) {
        const double start = device->clock();
        status = fsc_run(device->context, chain, &device->source, &device->result, NULL, error);
        device->seconds = fmin(device->seconds, device->clock() - start);
    }
    return status;
}

static fsc_status compare(timed_device both[2], const char *spec, const fsc_frame *picture,
                          fsc_format format, int runs, bool *same, fsc_error *error)
{
    fsc_chain *chain = NULL;
    const bool failed = fsc_chain_parse(spec, &chain, error) ||
                        run_on(&both[0], chain, picture, format, runs, error) ||
                        run_on(&both[1], chain, picture, format, runs, error);
    *same &= !failed && memcmp(both[0].result.pixels, both[1].result.pixels,
                               both[0].result.stride * (size_t)picture->height) == 0;
    for (timed_device *device = both; device < both + 2; device++) {
        fsc_frame_destroy(&device->source);
        fsc_frame_destroy(&device->result);
    }
    fsc_chain_destroy(chain);
    return failed ? error->status : FSC_OK;
}

/* The check often runs beside the work that it is for, which would slow a CPU context of many
 * threads. So it times one, by that thread's own clock. */
fsc_status opencl_check_run(const char *id, opencl_check *found, fsc_error *error)
{
    timed_device both[] = {{.clock = os_clock_seconds}, {.clock = os_thread_seconds}};
    image sample = {0};
    fsc_frame corner;
    found->same_bytes = true;
    const bool failed =
        cached_context_create(id, 0, &both[0].context, error) ||
        cached_context_create("cpu", 1, &both[1].context, error) || sample_load(&sample, error) ||
        fsc_frame_crop(&sample.frame, 0, 0, CORNER_SIDE, CORNER_SIDE, &corner, error) ||
        compare(both, FLOAT_CHAIN, &corner, FSC_FORMAT_RGBA32F, 1, &found->same_bytes, error) ||
        compare(both, TIMED_CHAIN, &sample.frame, FSC_FORMAT_RGBA8, TIMED_RUNS, &found->same_bytes,
                error);
    found->gpu_seconds = both[0].seconds;
    found->thread_seconds = both[1].seconds;
    image_destroy(&sample);
    fsc_context_destroy(both[0].context);
    fsc_context_destroy(both[1].context);
    return failed ? error->status : FSC_OK;
}
