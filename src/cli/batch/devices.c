#include "cli/batch/devices.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/user_filters/trial.h"
#include "platform/thread.h"
#include "platform/wording/spelling.h"

struct batch_devices {
    const char *names;
    const named_images *further;
    bool runs_own_filters;
    int workers;
    int threads;
    os_thread starter;
    os_mutex lock;
    bool joined;
    bool explained;
    named_images uploaded[FSC_MAX_DEVICES];
    atomic_bool started;
    /* Written by the `starter` thread. */
    fsc_context *context; /* on every device that --device names */
    fsc_error failure;
    int numbers[FSC_MAX_DEVICES];
    int count;
};

static fsc_status open_named(const batch_devices *devices, const char *names, fsc_context **context,
                             fsc_error *error)
{
    const fsc_context_options options = {
        .size = sizeof options, .devices = names, .threads = devices->threads};
    return fsc_context_create(&options, context, error);
}

static void start(void *data)
{
    batch_devices *devices = data;
    if (open_named(devices, devices->names, &devices->context, &devices->failure) == FSC_OK) {
        devices->count = fsc_context_device_count(devices->context);
    }
    for (int index = 0; index < devices->count; index++) {
        devices->numbers[index] = fsc_context_device(devices->context, index);
    }
    atomic_store(&devices->started, true);
}

fsc_status batch_devices_start(const batch_request *request, int workers, int threads,
                               batch_devices **devices, fsc_error *error)
{
    batch_devices *made = malloc(sizeof *made);
    *devices = made;
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    *made = (batch_devices){.names = request->call->devices,
                            .further = &request->further,
                            .runs_own_filters = trial_is_needed(request->chain),
                            .workers = workers,
                            .threads = threads};
    if (os_thread_start(&made->starter, start, made, NULL) != FSC_OK) {
        start(made);
        made->joined = true;
    }
    return FSC_OK;
}

void batch_devices_destroy(batch_devices *devices)
{
    if (devices) {
        batch_devices_wait(devices, NULL);
        fsc_context_destroy(devices->context);
        for (int index = 0; index < devices->count; index++) {
            named_images_destroy(&devices->uploaded[index]);
        }
        free(devices);
    }
}

bool batch_devices_allow_cpu(const batch_devices *devices)
{
    return !devices->runs_own_filters &&
           (os_same_name(devices->names, "auto") || os_same_name(devices->names, "all"));
}

bool batch_devices_starting(const batch_devices *devices)
{
    return !atomic_load(&devices->started);
}

bool batch_devices_have_gpu(const batch_devices *devices)
{
    return !batch_devices_starting(devices) && devices->count > 0 &&
           devices->numbers[0] != FSC_DEVICE_CPU;
}

fsc_status batch_devices_wait(batch_devices *devices, fsc_error *error)
{
    os_mutex_lock(&devices->lock);
    if (!devices->joined) {
        os_thread_join(&devices->starter);
        devices->joined = true;
    }
    os_mutex_unlock(&devices->lock);
    return devices->count > 0
               ? FSC_OK
               : fsc_fail(error, devices->failure.status, "%s", devices->failure.message);
}

static fsc_status open_for_worker(batch_devices *devices, int worker, fsc_context **context,
                                  fsc_error *error)
{
    fsc_status status = batch_devices_wait(devices, error);
    if (status != FSC_OK) {
        return status;
    }
    os_mutex_lock(&devices->lock);
    if (!devices->explained) {
        command_explain_fallback(devices->context);
    }
    devices->explained = true;
    *context = devices->workers == 1 ? devices->context : NULL;
    devices->context = *context ? NULL : devices->context;
    os_mutex_unlock(&devices->lock);
    if (*context) {
        return FSC_OK;
    }
    int number = devices->numbers[worker % devices->count];
    char name[24];
    snprintf(name, sizeof name, "cuda:%d", number);
    return open_named(devices, number == FSC_DEVICE_CPU ? "cpu" : name, context, error);
}

fsc_status batch_devices_open(batch_devices *devices, int worker, fsc_context **context,
                              const named_images **further, fsc_error *error)
{
    *further = devices->further;
    fsc_status status = open_for_worker(devices, worker, context, error);
    if (status != FSC_OK || fsc_context_memory(*context) != FSC_MEMORY_CUDA) {
        return status;
    }
    named_images *uploaded = &devices->uploaded[worker % devices->count];
    os_mutex_lock(&devices->lock);
    if (uploaded->count == 0) {
        status = named_images_upload(devices->further, *context, uploaded, error);
    }
    os_mutex_unlock(&devices->lock);
    *further = uploaded;
    if (status != FSC_OK) {
        fsc_context_destroy(*context);
        *context = NULL;
    }
    return status;
}

fsc_status batch_devices_open_cpu(const batch_devices *devices, fsc_context **context,
                                  fsc_error *error)
{
    return open_named(devices, "cpu", context, error);
}
