#include "gl/handle.h"

#include "base/options.h"
#include "engine/context.h"

#include <stdlib.h>

const char *fsc_route_name(fsc_route route)
{
    static const char *const names[] = {"auto", "interop", "staged", "cpu"};
    return (unsigned)route < sizeof names / sizeof *names ? names[route] : NULL;
}

static fsc_status find_display(fsc_gl_loader loader, const fsc_backend **backend, int *number,
                               fsc_error *error)
{
    const char *renderer = "";
    const fsc_status status = fsc_gl_host_string(loader, GL_RENDERER, &renderer, error);
    return status == FSC_OK ? fsc_find_gl_device(renderer, backend, number, error) : status;
}

fsc_status fsc_gl_find_device(fsc_gl_loader loader, int *device, fsc_error *error)
{
    if (!device) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the device");
    }
    const fsc_backend *backend = NULL;
    *device = FSC_DEVICE_CPU;
    return find_display(loader, &backend, device, error);
}

static void use_device(fsc_gl *gl, fsc_device *device)
{
    gl->device = device;
    gl->sharing = device->backend->gl_sharing;
}

static bool any_shares_with_gl(const fsc_devices *devices)
{
    bool found = false;
    for (int index = 0; index < devices->count; index++) {
        found |= devices->list[index]->backend->gl_sharing != NULL;
    }
    return found;
}

/* Picks the context's device that draws the GL context. */
static fsc_status use_display(fsc_gl *gl, fsc_gl_loader loader, fsc_error *error)
{
    const fsc_devices *devices = &gl->context->devices;
    if (!any_shares_with_gl(devices)) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE, "%s does not share its memory with OpenGL",
                        gl->device->id);
    }
    const fsc_backend *backend = NULL;
    int number = 0;
    const fsc_status status = find_display(loader, &backend, &number, error);
    if (status != FSC_OK || !backend) {
        return status;
    }
    for (int index = 0; index < devices->count; index++) {
        if (devices->list[index]->backend == backend && devices->list[index]->number == number) {
            use_device(gl, devices->list[index]);
            return FSC_OK;
        }
    }
    return fsc_fail(error, FSC_ERROR_NO_DEVICE, "OpenGL runs on %s:%d, but the filters run on %s",
                    backend->name, number, gl->device->id);
}

/* Some drivers name a device and then refuse to register anything, so a small image is tried. */
static fsc_status try_registering(fsc_gl *gl, fsc_error *error)
{
    fsc_gl_image *image = NULL;
    fsc_frame frame;
    fsc_status status = fsc_gl_image_create(gl, NULL, &image, error);
    if (status == FSC_OK) {
        status = fsc_gl_map(gl, image, 1, 1, &frame, error);
    }
    if (status == FSC_OK) {
        status = fsc_gl_unmap(gl, image, error);
    }
    fsc_gl_image_destroy(image);
    gl->registrations = 0;
    return status;
}

static fsc_status try_interop(fsc_gl *gl, fsc_gl_loader loader, fsc_error *error)
{
    fsc_status status = use_display(gl, loader, error);
    if (status != FSC_OK) {
        return status;
    }
    gl->route = FSC_ROUTE_INTEROP;
    gl->route_forced = true;
    return try_registering(gl, error);
}

/* Sets the best route that is no better than the one `asked` for, and the reason for it. */
static fsc_status find_route(fsc_gl *gl, fsc_gl_loader loader, fsc_route asked, fsc_error *error)
{
    use_device(gl, gl->context->devices.list[0]);
    if (fsc_context_memory(gl->context) == FSC_MEMORY_HOST) {
        const char *fallback = fsc_context_fallback_reason(gl->context);
        gl->route = FSC_ROUTE_CPU;
        fsc_fail(&gl->reason, FSC_ERROR_NO_DEVICE, "%s",
                 fallback ? fallback : "the CPU is the device that was asked for");
        return FSC_OK;
    }
    fsc_status status = asked == FSC_ROUTE_AUTO || asked == FSC_ROUTE_INTEROP
                            ? try_interop(gl, loader, &gl->reason)
                            : fsc_fail(&gl->reason, FSC_ERROR_ARGUMENT, "%s",
                                       asked == FSC_ROUTE_STAGED ? "the staged route was asked for"
                                                                 : "the filters run on a GPU");
    if (status == FSC_ERROR_MEMORY || status == FSC_ERROR_DEVICE_LOST) {
        return fsc_fail(error, status, "%s", gl->reason.message);
    }
    gl->route = status == FSC_OK ? FSC_ROUTE_INTEROP : FSC_ROUTE_STAGED;
    return FSC_OK;
}

static fsc_status start(fsc_gl *gl, fsc_gl_loader loader, const fsc_gl_options *options,
                        fsc_error *error)
{
    fsc_status status = fsc_gl_host_open(&gl->host, loader, error);
    if (status != FSC_OK) {
        return status;
    }
    gl->tile_side = gl->host.max_texture_size;
    if (options->max_texture_size > 0 && options->max_texture_size < gl->tile_side) {
        gl->tile_side = options->max_texture_size;
    }
    status = find_route(gl, loader, options->route, error);
    gl->route_forced = options->route != FSC_ROUTE_AUTO;
    if (status == FSC_OK && gl->route_forced && gl->route != options->route) {
        return fsc_fail(error, gl->reason.status, "the %s route cannot be used: %s",
                        fsc_route_name(options->route), gl->reason.message);
    }
    return status;
}

fsc_status fsc_gl_create(fsc_gl_loader loader, fsc_context *context, const fsc_gl_options *options,
                         fsc_gl **gl, fsc_error *error)
{
    if (!gl) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the fsc_gl");
    }
    *gl = NULL;
    if (!context) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "an fsc_gl needs an fsc_context");
    }
    fsc_gl_options whole;
    fsc_status status = fsc_options_read(options, &whole, sizeof whole, error);
    if (status != FSC_OK) {
        return status;
    }
    if (!fsc_route_name(whole.route)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no route %d", (int)whole.route);
    }
    if (whole.max_texture_size < 0) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "a max_texture_size of %d is negative",
                        whole.max_texture_size);
    }
    fsc_gl *made = calloc(1, sizeof *made);
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for an fsc_gl");
    }
    made->context = context;
    status = start(made, loader, &whole, error);
    if (status != FSC_OK) {
        fsc_gl_destroy(made);
        return status;
    }
    *gl = made;
    return FSC_OK;
}

void fsc_gl_destroy(fsc_gl *gl)
{
    if (!gl) {
        return;
    }
    while (gl->images) {
        fsc_gl_image_destroy(gl->images);
    }
    fsc_gl_host_close(&gl->host);
    free(gl);
}

fsc_status fsc_gl_check(const fsc_gl *gl, fsc_error *error)
{
    if (!gl) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no fsc_gl");
    }
    return fsc_gl_host_check_current(&gl->host, error);
}

fsc_route fsc_gl_route(const fsc_gl *gl)
{
    return gl ? gl->route : FSC_ROUTE_AUTO;
}

const char *fsc_gl_route_reason(const fsc_gl *gl)
{
    return gl && gl->route != FSC_ROUTE_INTEROP ? gl->reason.message : NULL;
}

uint64_t fsc_gl_registrations(const fsc_gl *gl)
{
    return gl ? gl->registrations : 0;
}
