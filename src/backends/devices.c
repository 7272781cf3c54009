#include "backends/devices.h"

#include <stdio.h>
#include <string.h>

#include "backends/cpu/backend.h"
#include "backends/cuda/backend.h"
#include "backends/opencl/backend.h"
#include "base/frame.h"
#include "base/gl_sharing.h"
#include "platform/text.h"

static const fsc_backend *const backends[] = {&fsc_cpu_backend, &fsc_cuda_backend,
                                              &fsc_opencl_backend};

enum { MAX_DIGITS = 4 };

/* One item of a device list. */
typedef struct device_name {
    const fsc_backend *backend;
    int number;
} device_name;

/* Reads "NAME", or "NAME:NUMBER" for a back end that numbers its devices. */
static bool parse_name(const char *text, size_t length, device_name *name)
{
    const char *colon = memchr(text, ':', length);
    const size_t letters = colon ? (size_t)(colon - text) : length;
    *name = (device_name){0};
    for (size_t index = 0; index < sizeof backends / sizeof(const fsc_backend *); index++) {
        if (strlen(backends[index]->name) == letters &&
            os_compare_start_ignoring_case(backends[index]->name, text, letters) == 0) {
            name->backend = backends[index];
        }
    }
    if (!name->backend || !colon) {
        return name->backend != NULL;
    }
    const size_t digits = length - letters - 1;
    if (!name->backend->count || digits == 0 || digits > MAX_DIGITS ||
        strspn(colon + 1, "0123456789") != digits) {
        return false;
    }
    name->number = (int)strtol(colon + 1, NULL, 10);
    return true;
}

static fsc_status parse_list(const char *text, device_name *names, int *count, fsc_error *error)
{
    *count = 0;
    for (const char *item = text; item;) {
        const char *comma = strchr(item, ',');
        item += strspn(item, " ");
        size_t length = comma ? (size_t)(comma - item) : strlen(item);
        while (length > 0 && item[length - 1] == ' ') {
            length--;
        }
        if (*count == FSC_MAX_DEVICES) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "a device list holds at most %d devices",
                            FSC_MAX_DEVICES);
        }
        if (!parse_name(item, length, &names[*count])) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "'%.*s' is not a device: expected auto, all, or a list of cpu, cuda, "
                            "cuda:N, opencl and opencl:N",
                            (int)length, item);
        }
        ++*count;
        item = comma ? comma + 1 : NULL;
    }
    return FSC_OK;
}

static fsc_status open_one(device_name name, const fsc_context_options *options,
                           fsc_devices *devices, fsc_error *error)
{
    fsc_device **device = &devices->list[devices->count];
    const fsc_status status = name.backend->open(name.number, options, device, error);
    if (status == FSC_OK) {
        (void)snprintf((*device)->id, sizeof(*device)->id, name.backend->count ? "%s:%d" : "%s",
                       name.backend->name, name.number);
        devices->count++;
    }
    return status;
}

static fsc_status open_listed(const fsc_context_options *options, fsc_devices *devices,
                              fsc_error *error)
{
    device_name names[FSC_MAX_DEVICES];
    int count = 0;
    fsc_status status = parse_list(options->devices, names, &count, error);
    for (int index = 0; status == FSC_OK && index < count; index++) {
        status = open_one(names[index], options, devices, error);
    }
    /* Results gather on the first device, which should not have to cross the bus for each. */
    fsc_device **list = devices->list;
    for (int index = 1; index < devices->count && list[0]->backend->memory == FSC_MEMORY_HOST;
         index++) {
        fsc_device *first = list[0];
        list[0] = list[index];
        list[index] = first;
    }
    return status;
}

/* Takes up to `wanted` CUDA devices that work or, if none does, the CPU. */
static fsc_status open_found(int wanted, const fsc_context_options *options, fsc_devices *devices,
                             fsc_error *error)
{
    fsc_error why = {0};
    int count = 0;
    (void)fsc_cuda_backend.count(&count, &why);
    for (int number = 0; number < count && devices->count < wanted; number++) {
        const device_name name = {&fsc_cuda_backend, number};
        if (open_one(name, options, devices, &why) == FSC_ERROR_MEMORY) {
            return fsc_fail(error, FSC_ERROR_MEMORY, "%s", why.message);
        }
    }
    if (devices->count > 0) {
        return FSC_OK;
    }
    devices->fallback = why;
    return open_one((device_name){&fsc_cpu_backend, 0}, options, devices, error);
}

static void join_to_first(const fsc_devices *devices)
{
    fsc_device *first = devices->list[0];
    for (int index = 1; index < devices->count; index++) {
        fsc_device *other = devices->list[index];
        if (other->backend == first->backend && first->backend->join) {
            first->backend->join(first, other);
            first->backend->join(other, first);
        }
    }
}

fsc_status fsc_devices_open(const fsc_context_options *options, fsc_devices *devices,
                            fsc_error *error)
{
    *devices = (fsc_devices){0};
    const char *text = options->devices ? options->devices : "auto";
    const bool all = os_compare_ignoring_case("all", text) == 0;
    const fsc_status status = all || os_compare_ignoring_case("auto", text) == 0
                                  ? open_found(all ? FSC_MAX_DEVICES : 1, options, devices, error)
                                  : open_listed(options, devices, error);
    if (status == FSC_OK) {
        join_to_first(devices);
    } else {
        fsc_devices_close(devices);
    }
    return status;
}

void fsc_devices_close(fsc_devices *devices)
{
    while (devices->count > 0) {
        fsc_device *device = devices->list[--devices->count];
        device->backend->close(device);
    }
}

const fsc_backend *fsc_backend_of_memory(fsc_memory memory)
{
    static const fsc_backend *const owners[] = {[FSC_MEMORY_HOST] = &fsc_cpu_backend,
                                                [FSC_MEMORY_PINNED] = &fsc_cuda_backend,
                                                [FSC_MEMORY_CUDA] = &fsc_cuda_backend,
                                                [FSC_MEMORY_OPENCL] = &fsc_opencl_backend};
    return owners[memory];
}

fsc_status fsc_device_create_frame(fsc_device *device, int width, int height, fsc_format format,
                                   fsc_memory memory, fsc_frame *frame, fsc_error *error)
{
    *frame = (fsc_frame){0};
    if (!device || device->backend != fsc_backend_of_memory(memory)) {
        if (!fsc_memory_is_host(memory)) {
            return fsc_fail(error, FSC_ERROR_ARGUMENT,
                            "a frame in %s memory needs a context with a GPU of that kind",
                            memory == FSC_MEMORY_CUDA ? "CUDA" : "OpenCL");
        }
        memory = FSC_MEMORY_HOST;
    }
    fsc_frame made = {.width = width, .height = height, .format = format, .memory = memory};
    fsc_status status = fsc_frame_check_shape(&made, "new frame", error);
    if (status == FSC_OK) {
        made.stride = (size_t)width * fsc_format_pixel_bytes(format);
        const size_t rows = (size_t)height * (size_t)fsc_layout_planes(fsc_format_layout(format));
        status = fsc_backend_of_memory(memory)->allocate(device, memory, made.stride * rows,
                                                         &made.pixels, error);
    }
    if (status == FSC_OK) {
        *frame = made;
    }
    return status;
}

fsc_status fsc_find_gl_device(const char *renderer, const fsc_backend **backend, int *number,
                              fsc_error *error)
{
    int count = 0;
    *backend = &fsc_cuda_backend;
    const fsc_status status = fsc_cuda_backend.count(&count, error);
    return status == FSC_OK ? fsc_cuda_backend.gl_sharing->find_device(renderer, number, error)
                            : status;
}
