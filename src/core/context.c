/* Choosing devices, and a context's life. */
#include "core/context.h"

#include <filterscope/device.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/device_list.h"
#include "core/memory.h"
#include "core/options.h"
#include "cpu/cpu.h"

static fsc_status no_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory for a context");
}

static void release_scratch(fsc_context *context, int slot)
{
    if (context->gpu) {
        fsc_gpu_free(context->scratch[slot].bytes, FSC_MEMORY_CUDA);
    } else {
        free(context->scratch[slot].bytes);
    }
    context->scratch[slot] = (fsc_scratch){0};
}

static void destroy_single(fsc_context *context)
{
    release_scratch(context, 0);
    release_scratch(context, 1);
    fsc_gpu_destroy(context->gpu);
    if (context->cpu) {
        fsc_cpu_destroy(context->cpu);
    }
    fsc_plan_free(&context->plan);
    free(context);
}

/* Adds a one-device context to the members of `group`. */
static fsc_status add_member(fsc_context *group, int device, int threads, fsc_error *error)
{
    fsc_context *member = calloc(1, sizeof *member);
    if (!member) {
        return no_memory(error);
    }
    member->device = device;
    fsc_status status = device == FSC_DEVICE_CPU ? fsc_cpu_create(threads, &member->cpu, error)
                                                 : fsc_gpu_create(device, &member->gpu, error);
    if (status != FSC_OK) {
        free(member);
        return status;
    }
    (void)snprintf(member->name, sizeof member->name, "%s",
                   member->gpu ? fsc_gpu_name(member->gpu) : fsc_cpu_name(member->cpu));
    group->members[group->member_count++] = member;
    return FSC_OK;
}

/* Takes up to `wanted` GPUs that work or, if none does, the CPU. */
static fsc_status add_found(fsc_context *group, int wanted, int threads, fsc_error *error)
{
    fsc_error why = {0};
    int count = 0;
    (void)fsc_device_count(&count, &why);
    for (int device = 0; device < count && group->member_count < wanted; device++) {
        if (add_member(group, device, threads, &why) == FSC_ERROR_MEMORY) {
            return no_memory(error);
        }
    }
    if (group->member_count > 0) {
        return FSC_OK;
    }
    fsc_status status = add_member(group, FSC_DEVICE_CPU, threads, error);
    if (group->members[0]) {
        group->members[0]->fallback = why;
    }
    return status;
}

static fsc_status add_members(fsc_context *group, const fsc_context_options *options,
                              fsc_error *error)
{
    fsc_device_list list;
    fsc_status status = fsc_device_list_parse(options->devices, &list, error);
    if (status == FSC_OK && list.kind != FSC_DEVICES_LISTED) {
        int wanted = list.kind == FSC_DEVICES_ALL ? FSC_MAX_DEVICES : 1;
        return add_found(group, wanted, options->threads, error);
    }
    for (int index = 0; status == FSC_OK && index < list.count; index++) {
        status = add_member(group, list.devices[index], options->threads, error);
    }
    return status;
}

static fsc_status join_members(fsc_context *group, fsc_error *error)
{
    for (int index = 0; index < group->member_count; index++) {
        size_t used = strlen(group->name);
        (void)snprintf(group->name + used, sizeof group->name - used, "%s%s", index ? " + " : "",
                       group->members[index]->name);
        fsc_gpu *gpu = group->members[index]->gpu;
        if (gpu) {
            fsc_gpu_reach_peer(group->members[0]->gpu, gpu);
            fsc_gpu_reach_peer(gpu, group->members[0]->gpu);
        }
    }
    return fsc_split_create(group->members, group->member_count, &group->split, error);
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
    fsc_context *group = calloc(1, sizeof *group);
    if (!group) {
        return no_memory(error);
    }
    status = add_members(group, &whole, error);
    if (status == FSC_OK && group->member_count == 1) {
        *context = group->members[0];
        free(group);
        return FSC_OK;
    }
    if (status == FSC_OK) {
        status = join_members(group, error);
    }
    if (status != FSC_OK) {
        fsc_context_destroy(group);
        return status;
    }
    *context = group;
    return FSC_OK;
}

void fsc_context_destroy(fsc_context *context)
{
    if (!context) {
        return;
    }
    if (context->split) {
        fsc_split_destroy(context->split);
    }
    for (int index = 0; index < context->member_count; index++) {
        destroy_single(context->members[index]);
    }
    destroy_single(context);
}

fsc_status fsc_context_reserve(fsc_context *context, int slot, size_t size, fsc_error *error)
{
    if (context->scratch[slot].size >= size) {
        return FSC_OK;
    }
    release_scratch(context, slot);
    fsc_memory memory = fsc_context_memory(context);
    void *bytes = NULL;
    fsc_status status = fsc_memory_allocate(context->gpu, memory, size, &bytes, error);
    if (status == FSC_OK) {
        context->scratch[slot] = (fsc_scratch){bytes, size};
    }
    return status;
}

const char *fsc_context_name(const fsc_context *context)
{
    return context ? context->name : "";
}

const char *fsc_context_fallback_reason(const fsc_context *context)
{
    return context && context->fallback.status != FSC_OK ? context->fallback.message : NULL;
}

int fsc_context_device_count(const fsc_context *context)
{
    if (!context) {
        return 0;
    }
    return context->split ? context->member_count : 1;
}

int fsc_context_device(const fsc_context *context, int index)
{
    if (index < 0 || index >= fsc_context_device_count(context)) {
        return FSC_DEVICE_CPU;
    }
    return context->split ? context->members[index]->device : context->device;
}

fsc_memory fsc_context_memory(const fsc_context *context)
{
    return fsc_context_device(context, 0) == FSC_DEVICE_CPU ? FSC_MEMORY_HOST : FSC_MEMORY_CUDA;
}

size_t fsc_context_scratch_bytes(const fsc_context *context)
{
    if (!context) {
        return 0;
    }
    const fsc_context *home = context->split ? context->members[0] : context;
    return home->scratch[0].size + home->scratch[1].size +
           (home->gpu ? fsc_gpu_scratch_bytes(home->gpu) : fsc_cpu_scratch_bytes(home->cpu));
}

void *fsc_context_stream(const fsc_context *context)
{
    const fsc_gpu *gpu = context->split ? context->members[0]->gpu : context->gpu;
    return gpu ? fsc_gpu_stream(gpu) : NULL;
}

fsc_status fsc_context_wait(fsc_context *context, fsc_error *error)
{
    if (!context) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no context to wait for");
    }
    fsc_gpu *gpu = fsc_context_home(context)->gpu;
    return gpu ? fsc_gpu_wait(gpu, error) : FSC_OK;
}
