#include "backends/cuda/built_in_job.h"

#include "backends/cuda/driver.h"
#include "backends/cuda/runtime.h"
#include "base/grouping.h"

static const fsc_cuda_tuned *tuned_for(const fsc_job *job)
{
    const fsc_cuda_tuned *tuned = job->kernel->cuda->tuned[job->tuning];
    return tuned && (!tuned->takes || tuned->takes(job)) ? tuned : NULL;
}

static size_t frame_workspace(const fsc_job *job, const fsc_cuda_tuned *tuned)
{
    const fsc_job frame = fsc_job_frame(job, 0);
    if (!tuned) {
        return job->kernel->schedule(&frame).workspace_bytes;
    }
    return tuned->workspace ? tuned->workspace(&frame) : 0;
}

static fsc_grouping grouping_for(const fsc_job *job, const fsc_cuda_tuned *tuned)
{
    return fsc_grouping_for(job->destination.frames, FSC_MOST_LAYERS, frame_workspace(job, tuned),
                            SIZE_MAX);
}

size_t fsc_built_in_job_workspace(const fsc_job *job)
{
    return grouping_for(job, tuned_for(job)).workspace_bytes;
}

static int launch_in_groups(const fsc_cuda_job *whole, int size,
                            int (*launch)(const fsc_cuda_job *job))
{
    const fsc_job *job = &whole->job;
    fsc_cuda_job group = *whole;
    int result = cudaSuccess;
    for (int first = 0; result == cudaSuccess && first < job->destination.frames; first += size) {
        group.job = fsc_job_frames(job, first, fsc_min(size, job->destination.frames - first));
        result = launch(&group);
    }
    return result;
}

int fsc_cuda_clear_workspace(const fsc_cuda_job *job, void *first, size_t size)
{
    const size_t frames = (size_t)job->job.destination.frames;
    return (int)(frames == 1 ? cudaMemsetAsync(first, 0, size, job->stream)
                             : cudaMemset2DAsync(first, job->workspace_stride, 0, size, frames,
                                                 job->stream));
}

int fsc_cuda_launch_steps(const fsc_cuda_job *launch, fsc_cuda_step *launch_step)
{
    const fsc_job *job = &launch->job;
    const fsc_schedule schedule = job->kernel->schedule(job);
    int result = cudaSuccess;
    if (schedule.workspace_bytes > 0) {
        result = fsc_cuda_clear_workspace(launch, launch->workspace, schedule.workspace_bytes);
    }
    for (int step = 0; result == cudaSuccess && step < FSC_MAX_STEPS; step++) {
        if (schedule.steps[step].height > 0) {
            result = launch_step(launch, step, schedule.steps[step]);
        }
    }
    const fsc_extent pixels = {job->destination.width, job->destination.height};
    return result == cudaSuccess ? launch_step(launch, FSC_PIXEL_STEP, pixels) : result;
}

static int launch_definition(const fsc_cuda_job *launch)
{
    return fsc_cuda_launch_steps(launch, launch->job.kernel->cuda->launch_step);
}

int fsc_built_in_job_run(const fsc_cuda_job *launch)
{
    const fsc_cuda_tuned *tuned = tuned_for(&launch->job);
    const fsc_grouping group = grouping_for(&launch->job, tuned);
    fsc_cuda_job whole = *launch;
    whole.workspace_stride = group.workspace_stride;
    return launch_in_groups(&whole, group.frames, tuned ? tuned->launch : launch_definition);
}
