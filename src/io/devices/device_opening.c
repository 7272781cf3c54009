#include "io/devices/device_opening.h"

#include "platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

struct device_opening {
    device_request request;
    void (*wake)(void);
    os_thread thread;
    bool has_thread;
    atomic_bool begun;
    os_mutex lock;
    os_condition finished;
    atomic_bool done;
    /* Written before `done` is. */
    _Atomic(fsc_context *) context;
    bool has_gpu;
    fsc_error failure;
};

static atomic_bool any_abandoned;

fsc_status device_opening_create(device_request request, void (*wake)(void),
                                 device_opening **opening, fsc_error *error)
{
    *opening = malloc(sizeof **opening);
    if (!*opening) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    **opening = (device_opening){.request = request, .wake = wake};
    return FSC_OK;
}

void device_opening_destroy(device_opening *opening)
{
    if (opening && opening->begun && !opening->done) {
        any_abandoned = true;
    } else if (opening) {
        if (opening->has_thread) {
            os_thread_join(&opening->thread);
        }
        fsc_context_destroy(opening->context);
        free(opening);
    }
}

static void create_context(void *data)
{
    device_opening *opening = data;
    fsc_context *context = NULL;
    opening->has_gpu =
        device_choice_open(opening->request, &context, &opening->failure) == FSC_OK &&
        fsc_context_device(context, 0) != FSC_DEVICE_CPU;
    opening->context = context;
    os_mutex_lock(&opening->lock);
    opening->done = true;
    os_condition_broadcast(&opening->finished);
    os_mutex_unlock(&opening->lock);
    if (opening->wake) {
        opening->wake();
    }
}

void device_opening_begin(device_opening *opening)
{
    if (opening->begun || atomic_exchange(&opening->begun, true)) {
        return;
    }
    opening->has_thread =
        os_thread_start(&opening->thread, create_context, opening, NULL) == FSC_OK;
    if (!opening->has_thread) {
        create_context(opening);
    }
}

bool device_opening_is_done(const device_opening *opening)
{
    return opening->done;
}

bool device_opening_has_gpu(const device_opening *opening)
{
    return opening->done && opening->has_gpu;
}

fsc_status device_opening_wait(device_opening *opening, fsc_error *error)
{
    device_opening_begin(opening);
    os_mutex_lock(&opening->lock);
    while (!opening->done) {
        os_condition_wait(&opening->finished, &opening->lock);
    }
    os_mutex_unlock(&opening->lock);
    const fsc_error *failure = &opening->failure;
    return failure->status == FSC_OK ? FSC_OK
                                     : fsc_fail(error, failure->status, "%s", failure->message);
}

fsc_context *device_opening_take(device_opening *opening)
{
    return atomic_exchange(&opening->context, NULL);
}

bool device_opening_any_abandoned(void)
{
    return any_abandoned;
}
