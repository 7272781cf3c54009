#include "backends/cpu/backend.h"

#include <stdio.h>

#include "backends/cpu/batch/workers.h"
#include "backends/cpu/histogram.h"
#include "backends/cpu/portable/definition.h"
#include "backends/cpu/portable/user_filter.h"
#include "platform/memory.h"

enum { MEGABYTE = 1000000 };

typedef struct cpu_device {
    fsc_device base;
    fsc_cpu *cpu;
    fsc_frame_workers *workers;
} cpu_device;

static fsc_cpu *cpu_of(const fsc_device *device)
{
    return ((const cpu_device *)device)->cpu;
}

static fsc_frame_workers *workers_of(const fsc_device *device)
{
    return ((const cpu_device *)device)->workers;
}

static void close_device(fsc_device *device)
{
    fsc_frame_workers_destroy(workers_of(device));
    fsc_cpu_destroy(cpu_of(device));
    free(device);
}

static fsc_status open_device(int number, const fsc_context_options *options, fsc_device **device,
                              fsc_error *error)
{
    (void)number;
    cpu_device *made = calloc(1, sizeof *made);
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the CPU device");
    }
    fsc_status status = fsc_cpu_create(options->threads, &made->cpu, error);
    if (status == FSC_OK) {
        status = fsc_frame_workers_create(made->cpu, &made->workers, error);
    }
    if (status != FSC_OK) {
        close_device(&made->base);
        return status;
    }
    const int threads = fsc_cpu_threads(made->cpu);
    made->base = (fsc_device){.backend = &fsc_cpu_backend, .number = FSC_DEVICE_CPU};
    (void)snprintf(made->base.name, sizeof made->base.name, "CPU (%d thread%s, %s)", threads,
                   threads == 1 ? "" : "s", fsc_level_name(fsc_cpu_level(made->cpu)));
    *device = &made->base;
    return FSC_OK;
}

static fsc_status allocate(fsc_device *device, fsc_memory memory, size_t size, void **bytes,
                           fsc_error *error)
{
    (void)device, (void)memory;
    *bytes = os_allocate_aligned(size);
    if (!*bytes) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory for a frame of %zu MB",
                        (size + MEGABYTE - 1) / MEGABYTE);
    }
    return FSC_OK;
}

static void release(void *bytes, fsc_memory memory)
{
    (void)memory;
    os_free_aligned(bytes);
}

static size_t held_bytes(const fsc_device *device)
{
    return fsc_cpu_held_bytes(cpu_of(device)) + fsc_frame_workers_held_bytes(workers_of(device));
}

static fsc_status begin(fsc_device *device, const fsc_run_options *options, fsc_error *error)
{
    (void)error;
    fsc_cpu_set_cancel(cpu_of(device), options->cancelled, options->cancel_data);
    return FSC_OK;
}

static fsc_status end(fsc_device *device, fsc_status status, fsc_error *error)
{
    (void)error;
    fsc_cpu_set_cancel(cpu_of(device), NULL, NULL);
    return status;
}

static fsc_status can_access(fsc_device *device, const fsc_plane *plane, const char *role,
                             bool *accessible, fsc_error *error)
{
    (void)device, (void)role, (void)error;
    *accessible = fsc_memory_is_host(plane->memory);
    return FSC_OK;
}

static fsc_status copy_frame(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    return fsc_cpu_copy(cpu, &job->source, &job->destination, error);
}

static fsc_status transfer(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                           fsc_error *error)
{
    const fsc_job job = {.source = *from, .destination = *to};
    return fsc_frame_workers_run(workers_of(device), copy_frame, &job, error);
}

static fsc_status compile(fsc_device *device, fsc_user_code *code, fsc_pixel_type source,
                          fsc_text *messages, fsc_error *error)
{
    return fsc_cpu_compile_user(cpu_of(device), code, source, messages, error);
}

/* Code that does not compile ends a run before any pass has written. */
static fsc_status reserve(fsc_device *device, const fsc_job *job, fsc_error *error)
{
    fsc_user_code *code = job->kernel->user;
    return code ? compile(device, code, fsc_pixel_type_of(&job->source), NULL, error) : FSC_OK;
}

static fsc_status run_built_in(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    fsc_cpu_function *tuned = job->kernel->cpu->tuned[job->tuning][fsc_cpu_level(cpu)];
    const fsc_status status = tuned ? tuned(job, cpu, error) : FSC_ERROR_UNSUPPORTED;
    return status == FSC_ERROR_UNSUPPORTED ? fsc_run_definition(job, cpu, error) : status;
}

static fsc_status run(fsc_device *device, const fsc_job *job, fsc_error *error)
{
    fsc_cpu_function *run_frame = job->kernel->user ? fsc_cpu_run_user : run_built_in;
    return fsc_frame_workers_run(workers_of(device), run_frame, job, error);
}

static fsc_status count_levels(fsc_device *device, const fsc_plane *plane, fsc_histogram *histogram,
                               fsc_error *error)
{
    return fsc_cpu_histogram(cpu_of(device), plane, histogram, error);
}

const fsc_backend fsc_cpu_backend = {
    .name = "cpu",
    .memory = FSC_MEMORY_HOST,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .held_bytes = held_bytes,
    .begin = begin,
    .can_access = can_access,
    .transfer = transfer,
    .compile = compile,
    .reserve = reserve,
    .run = run,
    .histogram = count_levels,
    .end = end,
};
