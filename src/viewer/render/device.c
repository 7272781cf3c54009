#include "viewer/render/device.h"

#include "io/devices/cached_context.h"
#include "platform/clock.h"
#include "viewer/common/messages.h"
#include "viewer/common/text.h"

#include <filterscope/device.h>

#include <stdio.h>
#include <string.h>

/* Queueing a chain on a GPU takes microseconds. If it took longer than this, it loaded code or
 * allocated memory, and its time is not the chain's own. */
static const double SLOW_LAUNCH_SECONDS = 0.0003;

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

fsc_status device_start(filter_device *device, device_request request, const char *route,
                        bool cpu_first, worker_wake wake, fsc_error *error)
{
    request.devices = request.devices ? request.devices : "auto";
    snprintf(device->devices, sizeof device->devices, "%s", request.devices);
    if (parse_route(route, &device->wanted_route, error) ||
        device_opening_create(request, wake, &device->opening, error)) {
        return error->status;
    }
    if (cpu_first && strcmp(request.devices, "auto") == 0 &&
        device->wanted_route == FSC_ROUTE_AUTO && (fsc_cuda_built() || fsc_opencl_built())) {
        return cached_context_create("cpu", 0, &device->context, error);
    }
    device_opening_begin(device->opening);
    return FSC_OK;
}

/* Ends the opening, which is done. */
static fsc_context *take_context(filter_device *device)
{
    fsc_context *context = device_opening_take(device->opening);
    device_opening_destroy(device->opening);
    device->opening = NULL;
    return context;
}

fsc_status device_wait(filter_device *device, fsc_error *error)
{
    if (device->context) {
        return FSC_OK;
    }
    const fsc_status status = device_opening_wait(device->opening, error);
    device->context = take_context(device);
    return status;
}

bool device_on_cpu(const filter_device *device)
{
    return fsc_context_device(device->context, 0) == FSC_DEVICE_CPU;
}

bool device_has_worker(const filter_device *device)
{
    return fsc_context_memory(device->context) != FSC_MEMORY_CUDA;
}

fsc_context *device_main_context(const filter_device *device)
{
    return device->main_context ? device->main_context : device->context;
}

static void prefer_display_device(filter_device *device, fsc_gl_loader loader)
{
    int number = 0;
    if (strcmp(device->devices, "auto") != 0 || device_has_worker(device) ||
        fsc_gl_find_device(loader, &number, NULL) != FSC_OK ||
        number == fsc_context_device(device->context, 0)) {
        return;
    }
    char name[32];
    snprintf(name, sizeof name, "cuda:%d", number);
    fsc_context *context = NULL;
    if (cached_context_create(name, 0, &context, NULL) != FSC_OK) {
        return;
    }
    fsc_context_destroy(device->context);
    device->context = context;
    snprintf(device->devices, sizeof device->devices, "%s", name);
}

/* Other contexts, and other processes, then get the same devices with no search. */
static void name_devices(filter_device *device)
{
    device->devices[0] = '\0';
    for (int index = 0; index < fsc_context_device_count(device->context); index++) {
        text_append(device->devices, sizeof device->devices, "%s%s", index > 0 ? "," : "",
                    fsc_context_device_id(device->context, index));
    }
}

fsc_status device_connect(filter_device *device, fsc_gl_loader loader, fsc_error *error)
{
    prefer_display_device(device, loader);
    const char *fallback = fsc_context_fallback_reason(device->context);
    if (fallback && device->wanted_route != FSC_ROUTE_AUTO) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE, "the %s route needs a GPU: %s",
                        fsc_route_name(device->wanted_route), fallback);
    }
    fsc_status status = fsc_timer_create(device->context, 2, &device->timer, error);
    if (status == FSC_OK && device_has_worker(device)) {
        name_devices(device);
        status = cached_context_create(fsc_context_device_id(device->context, 0), 1,
                                       &device->main_context, error);
    }
    fsc_gl_options options = {.size = sizeof options, .route = device->wanted_route};
    if (status == FSC_OK) {
        status = fsc_gl_create(loader, device_main_context(device), &options, &device->gl, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    const char *reason = fallback ? fallback : fsc_gl_route_reason(device->gl);
    snprintf(device->reason, sizeof device->reason, "%s",
             device->opening ? "a GPU is still being looked for"
             : reason        ? reason
                             : "");
    return FSC_OK;
}

void device_explain_route(const filter_device *device)
{
    if (device->reason[0] && !device->opening) {
        messages_print("using the %s route: %s%s", fsc_route_name(fsc_gl_route(device->gl)),
                       device->reason, device_choice_hint());
    }
}

static void release_uploads(filter_device *device, int first)
{
    for (int i = first; i <= FSC_MAX_INPUTS; i++) {
        picture_hold(&device->uploads[i].original, NULL);
        fsc_frame_destroy(&device->uploads[i].frame);
    }
}

void device_destroy(filter_device *device)
{
    device_opening_destroy(device->opening);
    release_uploads(device, 0);
    fsc_gl_destroy(device->gl);
    fsc_timer_destroy(device->timer);
    fsc_context_destroy(device->main_context);
    fsc_context_destroy(device->context);
    *device = (filter_device){0};
}

void device_look_for_gpu(filter_device *device)
{
    if (device->opening) {
        device_opening_begin(device->opening);
    }
}

bool device_has_found_gpu(filter_device *device)
{
    if (!device->opening || !device_opening_is_done(device->opening)) {
        return false;
    }
    if (device_opening_has_gpu(device->opening)) {
        return true;
    }
    fsc_error failure = {0};
    device_opening_wait(device->opening, &failure);
    fsc_context *spare = take_context(device);
    snprintf(device->reason, sizeof device->reason, "%s",
             spare ? fsc_context_fallback_reason(spare) : failure.message);
    fsc_context_destroy(spare);
    device_explain_route(device);
    return false;
}

fsc_status device_move_to_gpu(filter_device *device, fsc_gl_loader loader, fsc_error *error)
{
    messages_trace("move");
    fsc_context *gpu = take_context(device);
    device_destroy(device);
    *device = (filter_device){.devices = "auto", .context = gpu};
    const fsc_status status = device_connect(device, loader, error);
    device_explain_route(device);
    return status;
}

fsc_status device_move_to_cpu(filter_device *device, fsc_gl_loader loader, const char *reason,
                              fsc_error *error)
{
    device_destroy(device);
    fsc_status status = cached_context_create("cpu", 0, &device->context, error);
    if (status == FSC_OK) {
        status = device_connect(device, loader, error);
    }
    snprintf(device->reason, sizeof device->reason, "%s", reason);
    return status;
}

fsc_status device_run(filter_device *device, const fsc_chain *chain, const fsc_frame *source,
                      fsc_frame *destination, fsc_run_options options, bool warm,
                      double *milliseconds, fsc_error *error)
{
    options.size = sizeof options;
    options.asynchronous = true;
    fsc_status status = FSC_OK;
    for (int attempts = warm && !device_on_cpu(device) ? 2 : 1; attempts > 0; attempts--) {
        double start = os_clock_seconds();
        status = fsc_timer_mark(device->timer, 0, error);
        if (status == FSC_OK) {
            status = fsc_run(device->context, chain, source, destination, &options, error);
        }
        if (status == FSC_OK) {
            status = fsc_timer_mark(device->timer, 1, error);
        }
        if (status != FSC_OK || os_clock_seconds() - start < SLOW_LAUNCH_SECONDS) {
            break;
        }
    }
    return status == FSC_OK ? fsc_timer_read(device->timer, 0, 1, milliseconds, error) : status;
}

fsc_status device_size_frame(filter_device *device, int width, int height, fsc_format format,
                             fsc_frame *frame, fsc_error *error)
{
    if (frame->width == width && frame->height == height && frame->format == format) {
        return FSC_OK;
    }
    fsc_frame_destroy(frame);
    fsc_memory memory = fsc_context_memory(device->context);
    fsc_status status =
        fsc_frame_create_as(device->context, width, height, format, memory, frame, error);
    /* Touch every page now, or the first run's time would be mostly page faults. */
    if (status == FSC_OK && memory == FSC_MEMORY_HOST) {
        memset(frame->pixels, 0xff, frame->stride * (size_t)height);
    }
    return status;
}

fsc_status device_upload(filter_device *device, const picture_set *pictures, int number,
                         const fsc_frame **frame, fsc_error *error)
{
    picture *source = frames_picture(pictures, number);
    uploaded_picture *upload =
        &device->uploads[frames_is_input(number) ? 1 + number - FRAME_FIRST_INPUT : 0];
    *frame = device_on_cpu(device) ? &source->frame : &upload->frame;
    if (*frame == &source->frame || upload->original == source) {
        return FSC_OK;
    }
    messages_trace("upload");
    picture_hold(&upload->original, NULL);
    fsc_status status = device_size_frame(device, source->frame.width, source->frame.height,
                                          source->frame.format, &upload->frame, error);
    if (status == FSC_OK) {
        status = fsc_run(device->context, NULL, &source->frame, &upload->frame, NULL, error);
    }
    if (status == FSC_OK) {
        picture_hold(&upload->original, source);
    }
    return status;
}

fsc_status device_prepare_run(filter_device *device, const frame_task *task, prepared_run *run,
                              fsc_error *error)
{
    const picture_set *pictures = &task->pictures;
    release_uploads(device, 1 + pictures->input_count);
    task_prepare_run(task, run);
    fsc_status status =
        device_upload(device, pictures, frames_is_input(task->frame) ? task->frame : FRAME_SOURCE,
                      &run->source, error);
    for (int i = 0; i < run->options.input_count && status == FSC_OK; i++) {
        const int index =
            named_picture_find(pictures->inputs, pictures->input_count, run->inputs[i].name);
        const fsc_frame *frame = NULL;
        status = device_upload(device, pictures, FRAME_FIRST_INPUT + index, &frame, error);
        run->inputs[i].frame = *frame;
    }
    return status;
}
