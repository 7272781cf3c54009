#include "backends/opencl/built_in_job.h"

#include "backends/opencl/built_in_programs.h"
#include "backends/opencl/code.h"
#include "backends/opencl/memory.h"
#include "base/grouping.h"
#include "kernels/opencl/launch.h"

/* How a job is done, whether by a form or by its definition. */
typedef struct method {
    fsc_opencl_program *program;
    fsc_extent steps[FSC_MAX_FORM_STEPS];
    bool is_definition; /* whose workspace starts as zeros, and which ends with its pixels */
    fsc_grouping group;
} method;

static bool is_fused(const fsc_point *point)
{
    return point && !fsc_point_is_identity(point);
}

/* NULL if none takes the job. */
static const fsc_form *choose_form(const fsc_job *job, fsc_form_schedule *schedule)
{
    for (const fsc_form *const *form = job->kernel->opencl->forms;
         *form && job->tuning != FSC_UNTUNED; form++) {
        *schedule = (*form)->schedule(job);
        if (schedule->steps[0].height > 0) {
            return *form;
        }
    }
    return NULL;
}

static fsc_form_schedule schedule_of_definition(const fsc_job *job)
{
    const fsc_schedule own = job->kernel->schedule(job);
    fsc_form_schedule schedule = {.workspace_bytes = own.workspace_bytes};
    for (int step = 0; step < FSC_MAX_STEPS; step++) {
        schedule.steps[step] = own.steps[step];
    }
    return schedule;
}

static fsc_status find_method(const fsc_opencl_device *device, const fsc_job *job, method *found,
                              fsc_error *error)
{
    const fsc_job frame = fsc_job_frame(job, 0);
    fsc_form_schedule schedule;
    const fsc_form *form = choose_form(&frame, &schedule);
    fsc_job_facts facts = {.plain_bytes = job->tuning == FSC_TUNED_BYTES};
    if (form) {
        facts.variant = schedule.variant;
        facts.channels = fsc_form_channels(job);
        facts.source_layout = (int)job->source.layout;
        facts.source_sample = (int)job->source.sample;
        facts.source_point = is_fused(job->before);
    } else {
        schedule = schedule_of_definition(&frame);
    }
    for (int step = 0; step < FSC_MAX_FORM_STEPS; step++) {
        found->steps[step] = schedule.steps[step];
    }
    found->is_definition = !form;
    found->group = fsc_grouping_for(job->destination.frames, FSC_OPENCL_MOST_FRAMES,
                                    schedule.workspace_bytes, device->gpu->largest_buffer);
    return fsc_opencl_built_in_program(device, form ? form->text : job->kernel->opencl->definition,
                                       &facts, &found->program, error);
}

fsc_status fsc_opencl_reserve_built_in(fsc_opencl_device *device, const fsc_job *job,
                                       fsc_error *error)
{
    method how;
    const fsc_status status = find_method(device, job, &how, error);
    return status == FSC_OK ? fsc_scratch_reserve(&device->base, &device->workspace,
                                                  fsc_round_up(how.group.workspace_bytes, 4), error)
                            : status;
}

static int64_t offset_in_constants(const fsc_job *job, const void *part)
{
    return (const uint8_t *)part - job->constants;
}

static fsc_operand operand_of(const fsc_job *job, const fsc_plane *plane, const fsc_point *point,
                              cl_mem *buffer)
{
    const fsc_opencl_place place = fsc_opencl_find(plane->pixels, 1);
    *buffer = place.buffer;
    return (fsc_operand){.view = fsc_plane_view(plane),
                         .start = (int64_t)place.offset,
                         .frame_stride = plane->frames > 1 ? plane->frame_stride : 0,
                         .point = is_fused(point) ? offset_in_constants(job, point) : FSC_NO_POINT};
}

static fsc_status run_group(const fsc_opencl_device *device, const fsc_job *job, const method *how,
                            fsc_error *error)
{
    cl_mem images[3];
    cl_mem constants = fsc_opencl_find(device->constants.bytes, 1).buffer;
    cl_mem workspace = fsc_opencl_find(device->workspace.bytes, 1).buffer;
    fsc_launch launch = {.source = operand_of(job, &job->source, job->before, &images[0]),
                         .second = operand_of(job, &job->second, job->before_second, &images[1]),
                         .result = operand_of(job, &job->destination, job->after, &images[2]),
                         .settings = offset_in_constants(job, job->settings),
                         .workspace_stride = (int64_t)how->group.workspace_stride};
    const fsc_opencl_argument arguments[] = {{sizeof(cl_mem), &images[0]},
                                             {sizeof(cl_mem), &images[1]},
                                             {sizeof(cl_mem), &images[2]},
                                             {sizeof(cl_mem), &constants},
                                             {sizeof(cl_mem), &workspace},
                                             {sizeof launch, &launch},
                                             {0}};
    fsc_status status = FSC_OK;
    if (how->is_definition && how->group.workspace_bytes > 0) {
        const cl_uint zero = 0;
        status = fsc_opencl_check(
            fsc_cl.EnqueueFillBuffer(device->queue, workspace, &zero, sizeof zero, 0,
                                     fsc_round_up(how->group.workspace_bytes, 4), 0, NULL, NULL),
            "clear a filter's workspace", error);
    }
    const fsc_extent pixels = {job->destination.width, job->destination.height};
    for (int step = 0; status == FSC_OK && step < FSC_MAX_FORM_STEPS + how->is_definition; step++) {
        launch.step = step < FSC_MAX_FORM_STEPS ? step : FSC_PIXEL_STEP;
        launch.extent = step < FSC_MAX_FORM_STEPS ? how->steps[step] : pixels;
        if (launch.extent.width > 0 && launch.extent.height > 0) {
            status = fsc_opencl_launch(device->queue, how->program, arguments, launch.extent,
                                       job->destination.frames, error);
        }
    }
    return status;
}

fsc_status fsc_opencl_run_built_in(const fsc_opencl_device *device, const fsc_job *job,
                                   fsc_error *error)
{
    method how;
    const int frames = job->destination.frames;
    fsc_status status = find_method(device, job, &how, error);
    for (int first = 0; status == FSC_OK && first < frames; first += how.group.frames) {
        const fsc_job group = fsc_job_frames(job, first, fsc_min(how.group.frames, frames - first));
        status = run_group(device, &group, &how, error);
    }
    return status;
}
