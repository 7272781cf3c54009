/* A batch is launched in groups of frames, each with a workspace of its own. One group is all of
 * them, unless that would pass the grid's limit or take too much memory. */
#include "backends/cuda/built_in_job.h"

#include "backends/cuda/driver.h"
#include "backends/cuda/runtime.h"
#include "base/arithmetic.h"

enum { WORKSPACE_ALIGNMENT = 256, MOST_GROUP_WORKSPACE = 512 << 20 };

typedef struct grouping {
    int frames;
    size_t frame_workspace;
    size_t workspace_stride;
} grouping;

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

static grouping grouping_for(const fsc_job *job, const fsc_cuda_tuned *tuned)
{
    const size_t bytes = frame_workspace(job, tuned);
    const size_t stride = fsc_round_up(bytes, WORKSPACE_ALIGNMENT);
    const int fitting = stride > 0 ? (int)(MOST_GROUP_WORKSPACE / stride) : FSC_MOST_LAYERS;
    const int most = fsc_min(fitting, FSC_MOST_LAYERS);
    return (grouping){fsc_max(1, fsc_min(job->destination.frames, most)), bytes, stride};
}

size_t fsc_built_in_job_workspace(const fsc_job *job)
{
    const grouping group = grouping_for(job, tuned_for(job));
    return group.workspace_stride * (size_t)(group.frames - 1) + group.frame_workspace;
}

static int launch_in_groups(const fsc_cuda_job *whole, int size,
                            int (*launch)(const fsc_cuda_job *job))
{
    const fsc_job *job = &whole->job;
    fsc_cuda_job group = *whole;
    int result = cudaSuccess;
    for (int first = 0; result == cudaSuccess && first < job->destination.frames; first += size) {
        const int count = fsc_min(size, job->destination.frames - first);
        group.job.source = fsc_plane_frames(&job->source, first, count);
        group.job.second = fsc_plane_frames(&job->second, first, count);
        group.job.destination = fsc_plane_frames(&job->destination, first, count);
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
    const grouping group = grouping_for(&launch->job, tuned);
    fsc_cuda_job whole = *launch;
    whole.workspace_stride = group.workspace_stride;
    return launch_in_groups(&whole, group.frames, tuned ? tuned->launch : launch_definition);
}
