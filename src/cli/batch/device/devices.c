#include "cli/batch/device/devices.h"

#include <stdio.h>
#include <stdlib.h>

#include "io/devices/cached_context.h"
#include "io/user_filters/trial.h"
#include "platform/wording/spelling.h"

struct batch_devices {
    const named_images *further;
    bool allow_cpu;
    bool starts_on_cpu;
    int workers;
    int threads;
    cpu_first early;
    device_opening *opening;
    os_mutex lock;
    named_images uploaded[FSC_MAX_DEVICES];
    /* Set when the opening is collected. */
    fsc_context *context; /* on every device that --device names */
    char ids[FSC_MAX_DEVICES][32];
    int count;
};

static fsc_status open_named(const batch_devices *devices, const char *names, fsc_context **context,
                             fsc_error *error)
{
    return cached_context_create(names, devices->threads, context, error);
}

/* A fault in the CPU's settings is the whole run's, and not one of each image. */
static fsc_status check_cpu(fsc_error *error)
{
    const fsc_context_options options = {.size = sizeof options, .devices = "cpu", .threads = 1};
    fsc_context *context = NULL;
    const fsc_status status = fsc_context_create(&options, &context, error);
    fsc_context_destroy(context);
    return status;
}

fsc_status batch_devices_start(const batch_request *request, int workers, int threads,
                               size_t images, batch_devices **devices, fsc_error *error)
{
    batch_devices *made = malloc(sizeof *made);
    *devices = made;
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    const char *names = request->call->devices;
    const bool automatic = os_same_name(names, "auto");
    const device_request wanted = {names, threads, trial_is_needed(request->chain)};
    const bool allow_cpu = !wanted.for_loaded_filters && (automatic || os_same_name(names, "all"));
    *made = (batch_devices){.further = &request->further,
                            .allow_cpu = allow_cpu,
                            .starts_on_cpu = allow_cpu && (automatic || images > 1),
                            .workers = workers,
                            .threads = threads};
    if ((allow_cpu && check_cpu(error)) ||
        device_opening_create(wanted, NULL, &made->opening, error)) {
        return error->status;
    }
    made->early = (cpu_first){.opening = made->opening, .workers = workers, .expected = images};
    if (!(allow_cpu && automatic)) {
        device_opening_begin(made->opening);
    }
    return FSC_OK;
}

void batch_devices_begin(batch_devices *devices)
{
    device_opening_begin(devices->opening);
}

/* Waits for the opening, and the first time takes its context. */
static fsc_status collect(batch_devices *devices, fsc_error *error)
{
    const fsc_status status = device_opening_wait(devices->opening, error);
    os_mutex_lock(&devices->lock);
    if (status == FSC_OK && devices->count == 0) {
        devices->context = device_opening_take(devices->opening);
        devices->count = fsc_context_device_count(devices->context);
        for (int index = 0; index < devices->count; index++) {
            snprintf(devices->ids[index], sizeof *devices->ids, "%s",
                     fsc_context_device_id(devices->context, index));
        }
        command_explain_fallback(devices->context);
    }
    os_mutex_unlock(&devices->lock);
    return status;
}

void batch_devices_destroy(batch_devices *devices)
{
    if (devices) {
        device_opening_destroy(devices->opening);
        fsc_context_destroy(devices->context);
        for (int index = 0; index < devices->count; index++) {
            named_images_destroy(&devices->uploaded[index]);
        }
        free(devices);
    }
}

bool batch_devices_allow_cpu(const batch_devices *devices)
{
    return devices->allow_cpu;
}

cpu_first *batch_devices_cpu_first(batch_devices *devices)
{
    return devices->starts_on_cpu && !device_opening_is_done(devices->opening) ? &devices->early
                                                                               : NULL;
}

fsc_status batch_devices_wait(batch_devices *devices, fsc_error *error)
{
    return devices->allow_cpu ? FSC_OK : device_opening_wait(devices->opening, error);
}

static fsc_status open_for_worker(batch_devices *devices, int worker, fsc_context **context,
                                  fsc_error *error)
{
    const fsc_status status = collect(devices, error);
    if (status != FSC_OK) {
        return status;
    }
    if (devices->workers == 1 && devices->context) {
        *context = devices->context;
        devices->context = NULL;
        return FSC_OK;
    }
    return open_named(devices, devices->ids[worker % devices->count], context, error);
}

fsc_status batch_devices_open(batch_devices *devices, int worker, fsc_context **context,
                              const named_images **further, fsc_error *error)
{
    *further = devices->further;
    fsc_status status = open_for_worker(devices, worker, context, error);
    if (status != FSC_OK || fsc_context_memory(*context) == FSC_MEMORY_HOST) {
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
