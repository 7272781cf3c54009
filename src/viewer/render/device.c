#include "viewer/render/device.h"

#include "viewer/model/system.h"

#include <stdio.h>
#include <string.h>

/* Queueing a chain on a GPU takes microseconds, unless something was being set up. */
static const double SLOW_LAUNCH_SECONDS = 0.0003;

static fsc_status create_context(const char *devices, int threads, fsc_context **context,
                                 fsc_error *error)
{
    fsc_context_options options = {.size = sizeof options, .devices = devices, .threads = threads};
    return fsc_context_create(&options, context, error);
}

static fsc_status run_start(worker_job *job, fsc_error *error)
{
    device_backend *backend = (device_backend *)job;
    return create_context(backend->devices, 0, &backend->context, error);
}

static fsc_status parse_route(const char *name, fsc_route *route, fsc_error *error)
{
    for (*route = FSC_ROUTE_AUTO; *route <= FSC_ROUTE_STAGED; ++*route) {
        if (!name || strcmp(name, fsc_route_name(*route)) == 0) {
            return FSC_OK;
        }
    }
    return fsc_fail(error, FSC_ERROR_CONFIG,
                    "there is no route \"%s\": expected auto, interop or staged", name);
}

fsc_status backend_start(device_backend *backend, const char *devices, const char *route,
                         fsc_error *error)
{
    snprintf(backend->devices, sizeof backend->devices, "%s", devices ? devices : "auto");
    backend->start.run = run_start;
    fsc_status status = parse_route(route, &backend->wanted_route, error);
    if (status == FSC_OK) {
        status = worker_create(NULL, &backend->starter, error);
    }
    if (status == FSC_OK) {
        worker_submit(backend->starter, &backend->start);
    }
    return status;
}

fsc_status backend_wait(device_backend *backend, fsc_error *error)
{
    worker_wait(backend->starter);
    worker_destroy(backend->starter);
    backend->starter = NULL;
    if (backend->start.status == FSC_OK) {
        return FSC_OK;
    }
    return fsc_fail(error, backend->start.status, "%s", backend->start.error.message);
}

bool backend_on_cpu(const device_backend *backend)
{
    return fsc_context_device(backend->context, 0) == FSC_DEVICE_CPU;
}

fsc_context *backend_main_context(const device_backend *backend)
{
    return backend->copier ? backend->copier : backend->context;
}

static void prefer_display_device(device_backend *backend, fsc_gl_loader loader)
{
    int device = 0;
    if (strcmp(backend->devices, "auto") != 0 || backend_on_cpu(backend) ||
        fsc_gl_find_device(loader, &device, NULL) != FSC_OK ||
        device == fsc_context_device(backend->context, 0)) {
        return;
    }
    char name[32];
    snprintf(name, sizeof name, "cuda:%d", device);
    fsc_context *context = NULL;
    if (create_context(name, 0, &context, NULL) != FSC_OK) {
        return;
    }
    fsc_context_destroy(backend->context);
    backend->context = context;
    snprintf(backend->devices, sizeof backend->devices, "%s", name);
}

fsc_status backend_connect(device_backend *backend, fsc_gl_loader loader, fsc_error *error)
{
    prefer_display_device(backend, loader);
    const char *fallback = fsc_context_fallback_reason(backend->context);
    if (fallback && backend->wanted_route != FSC_ROUTE_AUTO) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE, "the %s route needs a GPU: %s",
                        fsc_route_name(backend->wanted_route), fallback);
    }
    fsc_status status = fsc_timer_create(backend->context, 2, &backend->timer, error);
    if (status == FSC_OK && backend_on_cpu(backend)) {
        snprintf(backend->devices, sizeof backend->devices, "cpu");
        status = create_context("cpu", 1, &backend->copier, error);
    }
    fsc_gl_options options = {.size = sizeof options, .route = backend->wanted_route};
    if (status == FSC_OK) {
        status =
            fsc_gl_create(loader, backend_main_context(backend), &options, &backend->gl, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    const char *reason = fallback ? fallback : fsc_gl_route_reason(backend->gl);
    snprintf(backend->reason, sizeof backend->reason, "%s", reason ? reason : "");
    return FSC_OK;
}

void backend_destroy(device_backend *backend)
{
    backend_wait(backend, NULL);
    fsc_gl_destroy(backend->gl);
    fsc_timer_destroy(backend->timer);
    fsc_context_destroy(backend->copier);
    fsc_context_destroy(backend->context);
    *backend = (device_backend){0};
}

fsc_status backend_move_to_cpu(device_backend *backend, fsc_gl_loader loader, const char *reason,
                               fsc_error *error)
{
    backend_destroy(backend);
    fsc_status status = create_context("cpu", 0, &backend->context, error);
    if (status == FSC_OK) {
        status = backend_connect(backend, loader, error);
    }
    snprintf(backend->reason, sizeof backend->reason, "%s", reason);
    return status;
}

fsc_status backend_run(device_backend *backend, const fsc_chain *chain, const fsc_frame *source,
                       fsc_frame *destination, fsc_run_options options, bool warm,
                       double *milliseconds, fsc_error *error)
{
    options.size = sizeof options;
    options.asynchronous = true;
    fsc_status status = FSC_OK;
    for (int attempts = warm && !backend_on_cpu(backend) ? 2 : 1; attempts > 0; attempts--) {
        double start = system_seconds();
        status = fsc_timer_mark(backend->timer, 0, error);
        if (status == FSC_OK) {
            status = fsc_run(backend->context, chain, source, destination, &options, error);
        }
        if (status == FSC_OK) {
            status = fsc_timer_mark(backend->timer, 1, error);
        }
        if (status != FSC_OK || system_seconds() - start < SLOW_LAUNCH_SECONDS) {
            break;
        }
    }
    return status == FSC_OK ? fsc_timer_read(backend->timer, 0, 1, milliseconds, error) : status;
}

fsc_status backend_size_frame(device_backend *backend, int width, int height, fsc_frame *frame,
                              fsc_error *error)
{
    if (frame->width == width && frame->height == height) {
        return FSC_OK;
    }
    fsc_frame_destroy(frame);
    fsc_memory memory = fsc_context_memory(backend->context);
    fsc_status status = fsc_frame_create(backend->context, width, height, memory, frame, error);
    /* Or the first run's time would be mostly page faults. */
    if (status == FSC_OK && memory == FSC_MEMORY_HOST) {
        memset(frame->pixels, 0xff, frame->stride * (size_t)height);
    }
    return status;
}
