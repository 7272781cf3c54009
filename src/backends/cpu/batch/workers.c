#include "backends/cpu/batch/workers.h"

#include <stdatomic.h>

/* Past this a frame's rows keep the threads busy, and a workspace for each would be large. */
enum { MOST_SMALL_FRAME_PIXELS = 1 << 20 };

typedef struct worker {
    fsc_cpu *alone;
    fsc_status status;
    fsc_error error;
} worker;

struct fsc_frame_workers {
    fsc_cpu *cpu;
    atomic_int next_frame;
    int count;
    worker each[];
};

typedef struct batch_work {
    fsc_frame_workers *workers;
    fsc_cpu_function *function;
    const fsc_job *job;
} batch_work;

static bool is_cancelled(void *cpu)
{
    return fsc_cpu_cancelled(cpu);
}

fsc_status fsc_frame_workers_create(fsc_cpu *cpu, fsc_frame_workers **workers, fsc_error *error)
{
    const int threads = fsc_cpu_threads(cpu);
    fsc_frame_workers *made = calloc(1, sizeof *made + (size_t)threads * sizeof(worker));
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for %d threads", threads);
    }
    made->cpu = cpu;
    for (; made->count < threads; made->count++) {
        fsc_cpu **alone = &made->each[made->count].alone;
        const fsc_status status = fsc_cpu_create(1, alone, error);
        if (status != FSC_OK) {
            fsc_frame_workers_destroy(made);
            return status;
        }
        fsc_cpu_set_cancel(*alone, is_cancelled, cpu);
    }
    *workers = made;
    return FSC_OK;
}

void fsc_frame_workers_destroy(fsc_frame_workers *workers)
{
    for (int index = 0; workers && index < workers->count; index++) {
        fsc_cpu_destroy(workers->each[index].alone);
    }
    free(workers);
}

size_t fsc_frame_workers_held_bytes(const fsc_frame_workers *workers)
{
    size_t bytes = 0;
    for (int index = 0; index < workers->count; index++) {
        bytes += fsc_cpu_held_bytes(workers->each[index].alone);
    }
    return bytes;
}

/* Takes frames until there are none left, or one fails. */
static fsc_status take_frames(const batch_work *work, fsc_cpu *cpu, fsc_error *error)
{
    fsc_status status = FSC_OK;
    while (status == FSC_OK) {
        const int frame = atomic_fetch_add(&work->workers->next_frame, 1);
        if (frame >= work->job->destination.frames) {
            break;
        }
        const fsc_job part = fsc_job_frame(work->job, frame);
        status = work->function(&part, cpu, error);
    }
    return status;
}

static void take_frames_alone(const fsc_task *task)
{
    const batch_work *work = task->data;
    worker *self = &work->workers->each[task->index];
    self->status = take_frames(work, self->alone, &self->error);
}

/* Whether the frames are small, and keep more threads busy than one frame's rows would. */
static bool suits_whole_frames(const fsc_frame_workers *workers, const fsc_job *job)
{
    const int width = fsc_max(job->source.width, job->destination.width);
    const int height = fsc_max(job->source.height, job->destination.height);
    const int frames = job->destination.frames;
    return workers->count > 1 && frames > 1 && (int64_t)width * height <= MOST_SMALL_FRAME_PIXELS &&
           frames >= fsc_min(workers->count, fsc_cpu_band_count(workers->cpu, width, height));
}

fsc_status fsc_frame_workers_run(fsc_frame_workers *workers, fsc_cpu_function *function,
                                 const fsc_job *job, fsc_error *error)
{
    const batch_work work = {workers, function, job};
    atomic_store(&workers->next_frame, 0);
    if (!suits_whole_frames(workers, job)) {
        return take_frames(&work, workers->cpu, error);
    }
    const int tasks = fsc_min(workers->count, job->destination.frames);
    const fsc_status status = fsc_cpu_run(workers->cpu, tasks, 0, take_frames_alone, &work, error);
    for (const worker *each = workers->each; status == FSC_OK && each < workers->each + tasks;
         each++) {
        if (each->status != FSC_OK) {
            return fsc_fail(error, each->status, "%s", each->error.message);
        }
    }
    return status;
}
