#include "backends/cpu/tasks.h"

#include <stdatomic.h>
#include <string.h>

#include "backends/cpu/pool.h"
#include "platform/machine.h"

enum { MAX_THREADS = 1024, BANDS_PER_THREAD = 4, SMALLEST_BAND_PIXELS = 32768 };

typedef struct buffer {
    uint8_t *allocation;
    size_t size;
} buffer;

struct fsc_cpu {
    fsc_pool *pool;
    int threads;
    fsc_level level;
    buffer scratch;
    buffer workspace;
    buffer table;
    bool (*cancelled)(void *data);
    void *cancel_data;
    atomic_bool stopped;
};

typedef struct batch {
    fsc_task first;
    size_t scratch_bytes;
    void (*run)(const fsc_task *task);
} batch;

fsc_status fsc_cpu_create(int threads, fsc_cpu **cpu, fsc_error *error)
{
    if (threads < 0 || threads > MAX_THREADS) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "%d threads were asked for; expected 0 to %d",
                        threads, MAX_THREADS);
    }
    fsc_cpu *made = calloc(1, sizeof *made);
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the CPU device");
    }
    made->threads = threads ? threads : fsc_min(os_usable_cores(), MAX_THREADS);
    fsc_status status = fsc_level_choose(&made->level, error);
    if (status == FSC_OK) {
        status = fsc_pool_create(made->threads, &made->pool, error);
    }
    if (status != FSC_OK) {
        fsc_cpu_destroy(made);
        return status;
    }
    *cpu = made;
    return FSC_OK;
}

void fsc_cpu_destroy(fsc_cpu *cpu)
{
    if (cpu) {
        fsc_pool_destroy(cpu->pool);
        free(cpu->scratch.allocation);
        free(cpu->workspace.allocation);
        free(cpu->table.allocation);
        free(cpu);
    }
}

size_t fsc_cpu_held_bytes(const fsc_cpu *cpu)
{
    return cpu->scratch.size + cpu->workspace.size + cpu->table.size;
}

int fsc_cpu_threads(const fsc_cpu *cpu)
{
    return cpu->threads;
}

fsc_level fsc_cpu_level(const fsc_cpu *cpu)
{
    return cpu->level;
}

void fsc_cpu_set_cancel(fsc_cpu *cpu, bool (*cancelled)(void *data), void *data)
{
    cpu->cancelled = cancelled;
    cpu->cancel_data = data;
}

bool fsc_cpu_cancelled(fsc_cpu *cpu)
{
    if (cpu->cancelled && !atomic_load(&cpu->stopped) && cpu->cancelled(cpu->cancel_data)) {
        atomic_store(&cpu->stopped, true);
    }
    return atomic_load(&cpu->stopped);
}

/* Zeroed when new, since vectors read past the end of what was written. */
static uint8_t *reserve(buffer *memory, size_t bytes, fsc_error *error)
{
    if (!memory->allocation || bytes > memory->size) {
        free(memory->allocation);
        memory->allocation = calloc(1, bytes + FSC_ALIGNMENT);
        memory->size = memory->allocation ? bytes : 0;
    }
    if (!memory->allocation) {
        fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for %zu bytes of working space", bytes);
        return NULL;
    }
    return memory->allocation + FSC_ALIGNMENT - (uintptr_t)memory->allocation % FSC_ALIGNMENT;
}

void *fsc_cpu_workspace(fsc_cpu *cpu, size_t bytes, fsc_error *error)
{
    return reserve(&cpu->workspace, bytes, error);
}

void *fsc_cpu_table(fsc_cpu *cpu, size_t bytes, fsc_error *error)
{
    return reserve(&cpu->table, bytes, error);
}

int fsc_cpu_band_count(const fsc_cpu *cpu, int width, int height)
{
    const int worthwhile = (int)((int64_t)width * height / SMALLEST_BAND_PIXELS);
    const int wanted = cpu->threads * BANDS_PER_THREAD;
    return fsc_max(1, fsc_min(height, fsc_min(worthwhile, wanted)));
}

static void run_task(void *data, int index, int worker)
{
    const batch *work = data;
    fsc_task task = work->first;
    task.index = index;
    task.scratch += work->scratch_bytes * (size_t)worker;
    if (!fsc_cpu_cancelled(task.cpu)) {
        work->run(&task);
    }
}

fsc_status fsc_cpu_run(fsc_cpu *cpu, int count, size_t scratch_bytes,
                       void (*run)(const fsc_task *task), const void *data, fsc_error *error)
{
    batch work = {{.cpu = cpu, .data = data, .count = count}, fsc_align(scratch_bytes), run};
    const size_t workers = (size_t)fsc_min(count, cpu->threads);
    work.first.scratch = reserve(&cpu->scratch, work.scratch_bytes * workers, error);
    if (!work.first.scratch) {
        return FSC_ERROR_MEMORY;
    }
    fsc_pool_run(cpu->pool, count, run_task, &work);
    if (atomic_exchange(&cpu->stopped, false)) {
        return fsc_fail(error, FSC_ERROR_CANCELLED, "the run was cancelled");
    }
    return FSC_OK;
}

static void copy_band(const fsc_task *task)
{
    const fsc_plane *from = task->data;
    const fsc_plane *to = from + 1;
    const size_t bytes = fsc_plane_row_bytes(from);
    const int end = fsc_part_start(from->height, task->index + 1, task->count);
    for (int y = fsc_part_start(from->height, task->index, task->count); y < end; y++) {
        memmove(to->pixels + y * to->stride, from->pixels + y * from->stride, bytes);
    }
}

fsc_status fsc_cpu_copy(fsc_cpu *cpu, const fsc_plane *from, const fsc_plane *to, fsc_error *error)
{
    const fsc_plane planes[2] = {*from, *to};
    const int bands = fsc_cpu_band_count(cpu, from->width, from->height);
    return fsc_cpu_run(cpu, bands, 0, copy_band, planes, error);
}
