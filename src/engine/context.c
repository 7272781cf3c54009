/* A context's life, what it says of itself, and the frames that it allocates. */
#include "engine/context.h"

#include <stdio.h>
#include <string.h>

#include "base/options.h"
#include "filters/user/filter.h"
#include "platform/text.h"

static fsc_status read_kernel_choice(bool *portable, fsc_error *error)
{
    const char *choice = getenv("FILTERSCOPE_KERNELS");
    *portable = choice && os_compare_ignoring_case("portable", choice) == 0;
    if (choice && *choice && !*portable && os_compare_ignoring_case("tuned", choice) != 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "FILTERSCOPE_KERNELS is \"%.40s\"; expected tuned or portable", choice);
    }
    return FSC_OK;
}

/* The context takes the devices over, and they are closed if this fails. */
static fsc_status build_on(fsc_devices *devices, bool portable, fsc_context **context,
                           fsc_error *error)
{
    fsc_context *made = calloc(1, sizeof *made + (size_t)devices->count * sizeof(fsc_executor));
    if (!made) {
        fsc_devices_close(devices);
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory for a context");
    }
    made->devices = *devices;
    for (int index = 0; index < devices->count; index++) {
        const size_t used = strlen(made->name);
        (void)snprintf(made->name + used, sizeof made->name - used, "%s%s", index ? " + " : "",
                       devices->list[index]->name);
        made->executors[index].device = devices->list[index];
        made->executors[index].portable = portable;
    }
    const fsc_status status =
        devices->count > 1 ? fsc_split_create(made->executors, devices->count, &made->split, error)
                           : FSC_OK;
    if (status != FSC_OK) {
        fsc_context_destroy(made);
        return status;
    }
    *context = made;
    return FSC_OK;
}

fsc_status fsc_context_create(const fsc_context_options *options, fsc_context **context,
                              fsc_error *error)
{
    if (!context) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the context");
    }
    *context = NULL;
    fsc_context_options whole;
    fsc_status status = fsc_options_read(options, &whole, sizeof whole, error);
    if (status != FSC_OK) {
        return status;
    }
    if (whole.threads < 0) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "a context cannot have %d threads",
                        whole.threads);
    }
    bool portable = false;
    fsc_devices devices;
    status = read_kernel_choice(&portable, error);
    if (status == FSC_OK) {
        status = fsc_devices_open(&whole, &devices, error);
    }
    return status == FSC_OK ? build_on(&devices, portable, context, error) : status;
}

void fsc_context_destroy(fsc_context *context)
{
    if (!context) {
        return;
    }
    fsc_split_destroy(context->split);
    fsc_scratch_release(context->devices.list[0], &context->object_table);
    for (int index = 0; index < context->devices.count; index++) {
        fsc_executor_free(&context->executors[index]);
    }
    fsc_devices_close(&context->devices);
    free(context);
}

const char *fsc_context_name(const fsc_context *context)
{
    return context ? context->name : "";
}

const char *fsc_context_fallback_reason(const fsc_context *context)
{
    const bool fell_back = context && context->devices.fallback.status != FSC_OK;
    return fell_back ? context->devices.fallback.message : NULL;
}

int fsc_context_device_count(const fsc_context *context)
{
    return context ? context->devices.count : 0;
}

int fsc_context_device(const fsc_context *context, int index)
{
    const bool exists = index >= 0 && index < fsc_context_device_count(context);
    return exists ? context->devices.list[index]->number : FSC_DEVICE_CPU;
}

const char *fsc_context_device_id(const fsc_context *context, int index)
{
    const bool exists = index >= 0 && index < fsc_context_device_count(context);
    return exists ? context->devices.list[index]->id : NULL;
}

fsc_memory fsc_context_memory(const fsc_context *context)
{
    return context ? context->devices.list[0]->backend->memory : FSC_MEMORY_HOST;
}

size_t fsc_context_scratch_bytes(const fsc_context *context)
{
    return context ? fsc_executor_held_bytes(&context->executors[0]) + context->object_table.size
                   : 0;
}

fsc_status fsc_context_wait(fsc_context *context, fsc_error *error)
{
    if (!context) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no context to wait for");
    }
    return fsc_executor_wait(&context->executors[0], error);
}

/* A raw kernel runs on the first device alone. */
fsc_status fsc_filter_compile(fsc_context *context, const fsc_filter *filter, fsc_sample sample,
                              bool grey, fsc_text *messages, fsc_error *error)
{
    if (messages) {
        *messages = (fsc_text){0};
    }
    if (!context || !filter || (unsigned)sample > FSC_SAMPLE_F32) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "compiling needs a context, a filter and a known type of sample");
    }
    fsc_user_code *code = fsc_user_code_of(filter);
    if (!code) {
        return FSC_OK;
    }
    const bool raw = code->form == FSC_FORM_RAW;
    const fsc_pixel_type source = raw ? code->raw.source : (fsc_pixel_type){sample, grey ? 1 : 4};
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < (raw ? 1 : context->devices.count); index++) {
        fsc_device *device = context->devices.list[index];
        fsc_text_destroy(messages);
        status = device->backend->compile(device, code, source, messages, error);
    }
    return status;
}

fsc_status fsc_frame_create(fsc_context *context, int width, int height, fsc_memory memory,
                            fsc_frame *frame, fsc_error *error)
{
    return fsc_frame_create_as(context, width, height, FSC_FORMAT_RGBA8, memory, frame, error);
}

fsc_status fsc_frame_create_as(fsc_context *context, int width, int height, fsc_format format,
                               fsc_memory memory, fsc_frame *frame, fsc_error *error)
{
    if (!frame || (unsigned)memory > FSC_MEMORY_OPENCL) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a new frame needs a place and a known kind of memory");
    }
    fsc_device *device = context ? context->devices.list[0] : NULL;
    return fsc_device_create_frame(device, width, height, format, memory, frame, error);
}

void fsc_frame_destroy(fsc_frame *frame)
{
    if (frame) {
        fsc_backend_of_memory(frame->memory)->release(frame->pixels, frame->memory);
        *frame = (fsc_frame){0};
    }
}
