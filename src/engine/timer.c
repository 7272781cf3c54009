/* Timing runs. */
#include <filterscope/measure.h>

#include "engine/context.h"
#include "platform/clock.h"

typedef struct timer_mark {
    bool set;
    void *event;
    double seconds;
} timer_mark;

struct fsc_timer {
    fsc_context *context;
    fsc_device *device;
    const fsc_events *events; /* or NULL, to wait for the work and read the host's clock */
    int count;
    timer_mark marks[];
};

fsc_status fsc_timer_create(fsc_context *context, int marks, fsc_timer **timer, fsc_error *error)
{
    if (!context || !timer || marks < 1) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a timer needs a context, a place and at least one mark");
    }
    *timer = NULL;
    fsc_timer *made = calloc(1, sizeof *made + (size_t)marks * sizeof(timer_mark));
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory for a timer");
    }
    made->context = context;
    made->device = context->devices.list[0];
    made->events = context->split ? NULL : made->device->backend->events;
    made->count = marks;
    for (int index = 0; made->events && index < marks; index++) {
        fsc_status status = made->events->create(made->device, &made->marks[index].event, error);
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
    for (int index = 0; timer && timer->events && index < timer->count; index++) {
        timer->events->destroy(timer->device, timer->marks[index].event);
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
    timer_mark *entry = &timer->marks[mark];
    fsc_status status = timer->events ? timer->events->record(timer->device, entry->event, error)
                                      : fsc_context_wait(timer->context, error);
    entry->seconds = os_clock_seconds();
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
    const timer_mark *start = &timer->marks[first];
    const timer_mark *end = &timer->marks[last];
    if (timer->events) {
        return timer->events->span(timer->device, start->event, end->event, milliseconds, error);
    }
    *milliseconds = (end->seconds - start->seconds) * 1e3;
    return FSC_OK;
}
