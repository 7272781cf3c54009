/* A run is: plan, give the values buffers, upload the source if the device cannot reach it, run
 * each pass, and deliver the result if it could not be written where it belongs. */
#include "engine/executor.h"

#include "backends/devices.h"
#include "base/frame.h"
#include "engine/fusion.h"

typedef struct execution {
    fsc_executor *executor;
    fsc_ends ends;
    const fsc_run_options *options;
} execution;

static const fsc_run_options usual_options = {.size = sizeof usual_options};

void fsc_executor_free(fsc_executor *executor)
{
    for (int index = 0; index < FSC_MAX_BUFFERS; index++) {
        fsc_scratch_release(executor->device, &executor->buffers[index]);
    }
    fsc_planner_free(&executor->planner);
}

size_t fsc_executor_held_bytes(const fsc_executor *executor)
{
    size_t bytes = executor->device->backend->held_bytes(executor->device);
    for (int index = 0; index < FSC_MAX_BUFFERS; index++) {
        bytes += executor->buffers[index].size;
    }
    return bytes;
}

/* A transfer cannot turn rows over, so those in scratch run the same way as `like`'s. */
static fsc_plane scratch_plane(const fsc_executor *executor, int buffer, const fsc_value *value,
                               const fsc_plane *like)
{
    const ptrdiff_t stride = (ptrdiff_t)fsc_scratch_stride(value);
    return fsc_value_plane(value, executor->buffers[buffer].bytes,
                           like->stride < 0 ? -stride : stride, executor->device->backend->memory);
}

static fsc_plane plane_of(const execution *run, int value)
{
    const fsc_plan_value *entry = &run->executor->planner.plan.values[value];
    const fsc_plane *destination = &run->ends.destination;
    if (entry->buffer == FSC_IN_SOURCE) {
        return run->ends.source;
    }
    if (entry->buffer == FSC_IN_DESTINATION) {
        fsc_plane plane = fsc_value_plane(&entry->value, fsc_plane_start(destination),
                                          destination->stride, destination->memory);
        plane.frame_stride = destination->frame_stride;
        return plane;
    }
    return scratch_plane(run->executor, entry->buffer, &entry->value,
                         value == FSC_SOURCE_VALUE ? &run->ends.source : destination);
}

static fsc_status transfer(const execution *run, fsc_plane from, fsc_plane to, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int frame = 0; status == FSC_OK && frame < from.frames; frame++) {
        const fsc_plane ends[] = {fsc_plane_frame(&from, frame), fsc_plane_frame(&to, frame)};
        status = fsc_device_transfer(run->executor->device, &ends[0], &ends[1],
                                     run->options->stream, error);
    }
    return status;
}

static fsc_status run_pass(const execution *run, const fsc_pass *pass, fsc_error *error)
{
    const fsc_run_options *options = run->options;
    if (options->cancelled && options->cancelled(options->cancel_data)) {
        return fsc_fail(error, FSC_ERROR_CANCELLED, "the run was cancelled");
    }
    fsc_device *device = run->executor->device;
    const fsc_plane source = plane_of(run, pass->input);
    const fsc_plane destination = plane_of(run, pass->output);
    fsc_job job = fsc_plan_job(&run->executor->planner.plan, pass);
    fsc_status status = FSC_OK;
    for (int frame = 0; status == FSC_OK && frame < source.frames; frame++) {
        job.source = fsc_plane_frame(&source, frame);
        job.destination = fsc_plane_frame(&destination, frame);
        if (pass->second != FSC_NO_VALUE) {
            const fsc_plane second = plane_of(run, pass->second);
            job.second = fsc_plane_frame(&second, frame);
        }
        status = device->backend->run(device, &job, error);
    }
    return status;
}

/* Gives the device the plan's constants if they are new to it, and memory for its values. */
static fsc_status prepare(fsc_executor *executor, const fsc_ends *ends, fsc_error *error)
{
    fsc_device *device = executor->device;
    fsc_plan *plan = &executor->planner.plan;
    size_t sizes[FSC_MAX_BUFFERS];
    const int count = fsc_assign_buffers(plan, ends, sizes);
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < count; index++) {
        status = fsc_scratch_reserve(device, &executor->buffers[index], sizes[index], error);
    }
    if (status == FSC_OK && device->backend->load &&
        executor->loaded_generation != executor->planner.generation) {
        status = device->backend->load(device, plan->constants, plan->constants_size, error);
        executor->loaded_generation = status == FSC_OK ? executor->planner.generation : 0;
    }
    return status;
}

static fsc_status run_plan(const execution *run, fsc_error *error)
{
    const fsc_plan *plan = &run->executor->planner.plan;
    fsc_status status = prepare(run->executor, &run->ends, error);
    if (status == FSC_OK && plan->values[FSC_SOURCE_VALUE].buffer != FSC_IN_SOURCE) {
        status = transfer(run, run->ends.source, plane_of(run, FSC_SOURCE_VALUE), error);
    }
    for (int index = 0; status == FSC_OK && index < plan->pass_count; index++) {
        status = run_pass(run, &plan->passes[index], error);
    }
    if (status == FSC_OK && plan->values[plan->result].buffer != FSC_IN_DESTINATION) {
        status = transfer(run, plane_of(run, plan->result), run->ends.destination, error);
    }
    return status;
}

static fsc_status check_result(const fsc_value *result, const fsc_plane *destination,
                               fsc_error *error)
{
    if (result->width != destination->width || result->height != destination->height) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the result is %dx%d but the destination %dx%d",
                        result->width, result->height, destination->width, destination->height);
    }
    if (result->frames != destination->frames || result->channels != destination->channels ||
        result->sample != destination->sample) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the destination does not have the result's format");
    }
    return FSC_OK;
}

static fsc_status plan_and_run(execution *run, const fsc_request *request, fsc_error *error)
{
    fsc_ends *ends = &run->ends;
    fsc_device *device = run->executor->device;
    fsc_planner *planner = &run->executor->planner;
    fsc_status status =
        device->backend->reaches(device, &ends->source, "source", &ends->source_reached, error);
    if (status == FSC_OK) {
        status = device->backend->reaches(device, &ends->destination, "destination",
                                          &ends->destination_reached, error);
    }
    const bool transferable = !fsc_planes_overlap(&ends->source, &ends->destination) &&
                              (ends->source.stride < 0) == (ends->destination.stride < 0);
    /* A plain transfer leaves the plan alone, so reading back between runs costs no planning. */
    const bool planned = !transferable || request->stage_count > 0;
    if (status == FSC_OK && planned) {
        status = fsc_planner_update(planner, request, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    const fsc_plan *plan = &planner->plan;
    status = check_result(planned ? &plan->values[plan->result].value : &request->source,
                          &ends->destination, error);
    if (status != FSC_OK) {
        return status;
    }
    return !planned || (transferable && fsc_plan_is_copy(plan))
               ? transfer(run, ends->source, ends->destination, error)
               : run_plan(run, error);
}

fsc_status fsc_executor_execute(fsc_executor *executor, const fsc_request *request,
                                const fsc_plane *source, const fsc_plane *destination,
                                const fsc_run_options *options, fsc_error *error)
{
    fsc_device *device = executor->device;
    execution run = {executor, {.source = *source, .destination = *destination}, options};
    const fsc_status status = device->backend->begin(device, options, error);
    return status == FSC_OK
               ? device->backend->end(device, plan_and_run(&run, request, error), error)
               : status;
}

fsc_request fsc_executor_request(const fsc_executor *executor, const fsc_chain *chain,
                                 const fsc_run_options *options, const fsc_value *source)
{
    const bool any = chain && options->stage_count > 0;
    return (fsc_request){.stages = any ? chain->stages + options->first_stage : NULL,
                         .first_stage = options->first_stage,
                         .stage_count = any ? options->stage_count : 0,
                         .source = *source,
                         .unfused = options->unfused,
                         .portable = executor->portable};
}

fsc_status fsc_executor_run(fsc_executor *executor, const fsc_chain *chain, const fsc_frame *source,
                            const fsc_frame *destination, const fsc_run_options *options,
                            fsc_error *error)
{
    const fsc_plane from = fsc_frame_plane(source);
    const fsc_plane to = fsc_frame_plane(destination);
    const fsc_value value = fsc_plane_value(&from, source->opaque);
    const fsc_request request = fsc_executor_request(executor, chain, options, &value);
    return fsc_executor_execute(executor, &request, &from, &to, options, error);
}

static fsc_status count_levels(fsc_executor *executor, const fsc_plane *plane,
                               fsc_histogram *histogram, fsc_error *error)
{
    fsc_device *device = executor->device;
    fsc_plane counted = *plane;
    bool reached = false;
    fsc_status status = device->backend->reaches(device, plane, "frame", &reached, error);
    if (status == FSC_OK && !reached) {
        const fsc_value value = fsc_plane_value(plane, false);
        const size_t size = fsc_scratch_stride(&value) * (size_t)value.height;
        status = fsc_scratch_reserve(device, &executor->buffers[0], size, error);
        if (status == FSC_OK) {
            counted = scratch_plane(executor, 0, &value, plane);
            status = fsc_device_transfer(device, plane, &counted, NULL, error);
        }
    }
    return status == FSC_OK ? device->backend->histogram(device, &counted, histogram, error)
                            : status;
}

fsc_status fsc_executor_histogram(fsc_executor *executor, const fsc_plane *plane,
                                  fsc_histogram *histogram, fsc_error *error)
{
    fsc_device *device = executor->device;
    const fsc_status status = device->backend->begin(device, &usual_options, error);
    return status == FSC_OK ? device->backend->end(
                                  device, count_levels(executor, plane, histogram, error), error)
                            : status;
}

fsc_status fsc_executor_wait(fsc_executor *executor, fsc_error *error)
{
    fsc_device *device = executor->device;
    const fsc_status status = device->backend->begin(device, &usual_options, error);
    return status == FSC_OK ? device->backend->end(device, FSC_OK, error) : status;
}
