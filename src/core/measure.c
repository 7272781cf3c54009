#include <filterscope/measure.h>

#include <stdlib.h>
#include <time.h>

#include "core/context.h"
#include "core/frame.h"
#include "cpu/cpu.h"

typedef struct moment {
    bool set;
    void *event; /* on one GPU */
    struct timespec time;
} moment;

struct fsc_timer {
    fsc_context *context;
    int count;
    moment marks[];
};

/* Counts a frame that the GPU cannot read where it is from a copy in scratch memory. */
static fsc_status count_on_gpu(fsc_context *home, fsc_frame frame, fsc_histogram *histogram,
                               fsc_error *error)
{
    bool local = false;
    fsc_status status = fsc_gpu_holds(home->gpu, &frame, "frame", &local, error);
    if (status == FSC_OK && !local) {
        const fsc_frame remote = frame;
        frame.stride = (size_t)frame.width * 4;
        status = fsc_context_reserve(home, 0, frame.stride * (size_t)frame.height, error);
        frame.pixels = home->scratch[0].bytes;
        if (status == FSC_OK) {
            status = fsc_gpu_transfer(home->gpu, &remote, &frame, error);
        }
    }
    fsc_plane plane = fsc_frame_plane(&frame);
    return status == FSC_OK ? fsc_gpu_histogram(home->gpu, &plane, histogram, error) : status;
}

fsc_status fsc_frame_histogram(fsc_context *context, const fsc_frame *frame,
                               fsc_histogram *histogram, fsc_error *error)
{
    if (!context || !histogram) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "a histogram needs a context and a place");
    }
    fsc_status status = fsc_frame_check(frame, "frame", error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_context *home = fsc_context_home(context);
    if (home->gpu) {
        status = fsc_gpu_begin(home->gpu, NULL, error);
        if (status != FSC_OK) {
            return status;
        }
        return fsc_gpu_end(home->gpu, count_on_gpu(home, *frame, histogram, error), true, error);
    }
    if (frame->memory == FSC_MEMORY_CUDA) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the frame is in CUDA memory, but the context has no GPU");
    }
    fsc_plane plane = fsc_frame_plane(frame);
    return fsc_cpu_histogram(home->cpu, &plane, histogram, error);
}

fsc_status fsc_timer_create(fsc_context *context, int marks, fsc_timer **timer, fsc_error *error)
{
    if (!context || !timer || marks < 1) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a timer needs a context, a place and at least one mark");
    }
    *timer = NULL;
    fsc_timer *made = calloc(1, sizeof *made + (size_t)marks * sizeof(moment));
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory for a timer");
    }
    made->context = context;
    made->count = marks;
    for (int index = 0; context->gpu && index < marks; index++) {
        fsc_status status = fsc_gpu_event_create(context->gpu, &made->marks[index].event, error);
        if (status != FSC_OK) {
            fsc_timer_destroy(made);
            return status;
        }
    }
    *timer = made;
    return FSC_OK;
}

void fsc_timer_destroy(fsc_timer *timer)
{
    for (int index = 0; timer && index < timer->count; index++) {
        fsc_gpu_event_destroy(timer->marks[index].event);
    }
    free(timer);
}

static bool has_mark(const fsc_timer *timer, int index)
{
    return timer && index >= 0 && index < timer->count;
}

fsc_status fsc_timer_mark(fsc_timer *timer, int mark, fsc_error *error)
{
    if (!has_mark(timer, mark)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the timer has no mark %d", mark);
    }
    moment *entry = &timer->marks[mark];
    fsc_status status = entry->event
                            ? fsc_gpu_event_record(timer->context->gpu, entry->event, error)
                            : fsc_context_wait(timer->context, error);
    (void)clock_gettime(CLOCK_MONOTONIC, &entry->time);
    entry->set = status == FSC_OK;
    return status;
}

fsc_status fsc_timer_read(fsc_timer *timer, int first, int last, double *milliseconds,
                          fsc_error *error)
{
    if (!milliseconds || !has_mark(timer, first) || !has_mark(timer, last) ||
        !timer->marks[first].set || !timer->marks[last].set) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the timer has not passed marks %d and %d",
                        first, last);
    }
    const moment *start = &timer->marks[first];
    const moment *end = &timer->marks[last];
    if (start->event) {
        return fsc_gpu_event_span(start->event, end->event, milliseconds, error);
    }
    *milliseconds = (double)(end->time.tv_sec - start->time.tv_sec) * 1e3 +
                    (double)(end->time.tv_nsec - start->time.tv_nsec) / 1e6;
    return FSC_OK;
}
