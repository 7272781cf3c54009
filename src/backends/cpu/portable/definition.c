#include "backends/cpu/portable/definition.h"

#include <string.h>

/* One step of a definition, shared among the threads in bands of rows. */
typedef struct step_work {
    const fsc_job *job;
    void *workspace;
    int step;
    fsc_extent extent;
} step_work;

static void run_band(const fsc_task *task)
{
    const step_work *work = task->data;
    const fsc_cpu_code *code = work->job->kernel->cpu;
    const int bottom = fsc_part_start(work->extent.height, task->index + 1, task->count);
    for (int y = fsc_part_start(work->extent.height, task->index, task->count);
         y < bottom && !fsc_cpu_cancelled(task->cpu); y++) {
        code->run_row[fsc_cpu_level(task->cpu)](work->job, work->workspace, work->step, y,
                                                work->extent.width);
    }
}

fsc_status fsc_run_definition_step(const fsc_job *job, void *workspace, int step, fsc_cpu *cpu,
                                   fsc_error *error)
{
    const fsc_extent pixels = {job->destination.width, job->destination.height};
    const fsc_extent extent =
        step == FSC_PIXEL_STEP ? pixels : job->kernel->schedule(job).steps[step];
    const step_work work = {job, workspace, step, extent};
    const int bands = fsc_cpu_band_count(cpu, extent.width, extent.height);
    return extent.height > 0 ? fsc_cpu_run(cpu, bands, 0, run_band, &work, error) : FSC_OK;
}

void *fsc_definition_workspace(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    const size_t bytes = job->kernel->schedule(job).workspace_bytes;
    void *workspace = fsc_cpu_workspace(cpu, bytes, error);
    return workspace ? memset(workspace, 0, bytes) : NULL;
}

fsc_status fsc_run_definition(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    void *workspace = fsc_definition_workspace(job, cpu, error);
    fsc_status status = workspace ? FSC_OK : FSC_ERROR_MEMORY;
    for (int step = 0; status == FSC_OK && step < FSC_MAX_STEPS; step++) {
        status = fsc_run_definition_step(job, workspace, step, cpu, error);
    }
    return status == FSC_OK ? fsc_run_definition_step(job, workspace, FSC_PIXEL_STEP, cpu, error)
                            : status;
}
