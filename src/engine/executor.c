/* A run is: plan, give the values buffers, upload the sources that the device cannot access, run
 * each pass, and deliver the result if it could not be written where it belongs. */
#include "engine/executor.h"

#include "backends/transfer.h"
#include "engine/channels.h"
#include "engine/fusion.h"
#include "filters/lowering.h"

typedef struct execution {
    fsc_executor *executor;
    fsc_run_planes planes;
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
    const fsc_plane *destination = &run->planes.destination;
    if (entry->buffer == FSC_IN_SOURCE) {
        return run->planes.sources[value];
    }
    if (entry->buffer == FSC_IN_DESTINATION) {
        const fsc_plane first = fsc_plane_frame(destination, 0);
        fsc_plane plane = fsc_value_plane(&entry->value, fsc_plane_start(&first),
                                          destination->stride, destination->memory);
        plane.channel_stride = destination->channel_stride;
        plane.frame_stride = destination->frame_stride;
        return plane;
    }
    const bool is_source = value < run->executor->planner.plan.source_count;
    return scratch_plane(run->executor, entry->buffer, &entry->value,
                         is_source ? &run->planes.sources[value] : destination);
}

static fsc_status transfer(const execution *run, fsc_plane from, fsc_plane to, fsc_error *error)
{
    (void)fsc_join_channels(&from, &to);
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < fsc_layout_planes(from.layout); index++) {
        const fsc_plane ends[] = {fsc_plane_part(&from, index), fsc_plane_part(&to, index)};
        status = fsc_device_transfer(run->executor->device, &ends[0], &ends[1],
                                     run->options->stream, error);
    }
    return status;
}

typedef fsc_status job_action(fsc_device *device, const fsc_job *job, fsc_error *error);

static fsc_job job_of(const execution *run, const fsc_pass *pass)
{
    fsc_job job = fsc_plan_job(&run->executor->planner.plan, pass);
    job.source = plane_of(run, pass->input);
    job.destination = plane_of(run, pass->output);
    if (pass->second != FSC_NO_VALUE) {
        job.second = plane_of(run, pass->second);
    }
    return job;
}

/* A pass is one job, or one for each channel if those cannot be one batch. */
static fsc_status for_each_job(const execution *run, const fsc_pass *pass, job_action *action,
                               fsc_error *error)
{
    enum { ALPHA = 3 };
    fsc_job job = job_of(run, pass);
    if (!pass->by_channel) {
        return action(run->executor->device, &job, error);
    }
    job.opaque = job.grey = true;
    if (job.destination.channels <= ALPHA && fsc_join_channels(&job.source, &job.destination)) {
        return action(run->executor->device, &job, error);
    }
    fsc_status status = FSC_OK;
    for (int channel = 0; status == FSC_OK && channel < job.destination.channels; channel++) {
        fsc_job part = job;
        part.kernel = channel == ALPHA ? fsc_copy_operation.kernel : job.kernel;
        part.source = fsc_plane_part(&job.source, channel);
        part.destination = fsc_plane_part(&job.destination, channel);
        status = action(run->executor->device, &part, error);
    }
    return status;
}

/* Gives the device all the memory that the run needs, so that no pass waits for the host, and the
 * plan's constants if they are new to it. */
static fsc_status prepare(const execution *run, fsc_error *error)
{
    fsc_executor *executor = run->executor;
    fsc_device *device = executor->device;
    const fsc_backend *backend = device->backend;
    fsc_plan *plan = &executor->planner.plan;
    size_t sizes[FSC_MAX_BUFFERS];
    const int count = fsc_assign_buffers(plan, &run->planes, sizes);
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < count; index++) {
        status = fsc_scratch_reserve(device, &executor->buffers[index], sizes[index], error);
    }
    for (int index = 0; status == FSC_OK && backend->reserve && index < plan->pass_count; index++) {
        status = for_each_job(run, &plan->passes[index], backend->reserve, error);
    }
    if (status == FSC_OK && backend->load &&
        executor->loaded_generation != executor->planner.generation) {
        status = backend->load(device, plan->constants, plan->constants_size, error);
        executor->loaded_generation = status == FSC_OK ? executor->planner.generation : 0;
    }
    return status;
}

/* Offers the back end a pass together with the next, if that alone reads its result. */
static fsc_status run_joined(const execution *run, const fsc_pass *pass, bool *joined,
                             fsc_error *error)
{
    const fsc_planner *planner = &run->executor->planner;
    const fsc_plan *plan = &planner->plan;
    fsc_device *device = run->executor->device;
    const fsc_pass *next = pass + 1;
    if (!device->backend->run_joined || planner->request.unfused ||
        next == plan->passes + plan->pass_count || next->input != pass->output ||
        plan->values[pass->output].readers != 1 || pass->by_channel || next->by_channel) {
        return FSC_OK;
    }
    const fsc_job first = job_of(run, pass);
    const fsc_job second = job_of(run, next);
    return fsc_planes_overlap(&first.source, &second.destination)
               ? FSC_OK
               : device->backend->run_joined(device, &first, &second, joined, error);
}

static fsc_status run_plan(const execution *run, fsc_error *error)
{
    const fsc_plan *plan = &run->executor->planner.plan;
    const fsc_run_options *options = run->options;
    fsc_device *device = run->executor->device;
    fsc_status status = prepare(run, error);
    for (int source = 0; status == FSC_OK && source < plan->source_count; source++) {
        if (plan->values[source].readers > 0 && plan->values[source].buffer != FSC_IN_SOURCE) {
            status = transfer(run, run->planes.sources[source], plane_of(run, source), error);
        }
    }
    for (int index = 0; status == FSC_OK && index < plan->pass_count; index++) {
        if (options->cancelled && options->cancelled(options->cancel_data)) {
            return fsc_fail(error, FSC_ERROR_CANCELLED, "the run was cancelled");
        }
        bool joined = false;
        status = run_joined(run, &plan->passes[index], &joined, error);
        if (joined) {
            index++;
        } else {
            status = for_each_job(run, &plan->passes[index], device->backend->run, error);
        }
    }
    if (status == FSC_OK && plan->values[plan->result].buffer != FSC_IN_DESTINATION) {
        status = transfer(run, plane_of(run, plan->result), run->planes.destination, error);
    }
    return status;
}

fsc_status fsc_check_destination(const fsc_value *result, const fsc_plane *destination,
                                 fsc_error *error)
{
    if (result->width != destination->width || result->height != destination->height) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the result is %dx%d but the destination %dx%d",
                        result->width, result->height, destination->width, destination->height);
    }
    if (result->frames != destination->frames && result->frames != 1) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the result has %d frames but the destination %d", result->frames,
                        destination->frames);
    }
    return FSC_OK;
}

/* Tuned 8-bit code moves whole words, so grey or planar rows that are not made of them go through
 * scratch. */
static fsc_status locate(fsc_device *device, const fsc_plane *plane, const char *role,
                         bool *accessible, fsc_error *error)
{
    const fsc_status status = device->backend->can_access(device, plane, role, accessible, error);
    *accessible &=
        fsc_pixel_bytes(plane->layout, plane->sample) > 1 || fsc_plane_has_whole_words(plane);
    return status;
}

static fsc_status locate_planes(execution *run, int source_count, fsc_error *error)
{
    fsc_run_planes *planes = &run->planes;
    fsc_device *device = run->executor->device;
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < source_count; index++) {
        status = locate(device, &planes->sources[index], index == 0 ? "source" : "input",
                        &planes->source_accessible[index], error);
    }
    return status == FSC_OK ? locate(device, &planes->destination, "destination",
                                     &planes->destination_accessible, error)
                            : status;
}

fsc_status fsc_executor_plan(fsc_executor *executor, const fsc_request *request,
                             const fsc_value *destination, fsc_error *error)
{
    fsc_request whole = *request;
    whole.portable = executor->portable;
    whole.destination = (fsc_value){.frames = destination->frames,
                                    .layout = destination->layout,
                                    .sample = destination->sample,
                                    .units.range = destination->units.range};
    return fsc_planner_update(&executor->planner, &whole, error);
}

static bool needs_no_conversion(const fsc_plane *source, const fsc_plane *destination)
{
    return source->frames == destination->frames && source->layout == destination->layout &&
           source->sample == destination->sample &&
           fsc_range_equal(destination->units.range, (fsc_range){0, 0});
}

static fsc_status plan_and_run(execution *run, const fsc_request *request, fsc_value *result,
                               fsc_error *error)
{
    const fsc_plane *source = run->planes.sources;
    const fsc_plane *destination = &run->planes.destination;
    const fsc_plan *plan = &run->executor->planner.plan;
    const bool transferable = !fsc_planes_overlap(source, destination) &&
                              (source->stride < 0) == (destination->stride < 0);
    /* A plain transfer leaves the plan alone, so reading back between runs costs no planning. */
    const bool planned = !transferable || request->stage_count > 0 ||
                         request->statistic.descriptor || !needs_no_conversion(source, destination);
    fsc_status status = locate_planes(run, request->source_count, error);
    if (status == FSC_OK && planned) {
        const fsc_value wanted = fsc_plane_value(destination);
        status = fsc_executor_plan(run->executor, request, &wanted, error);
    }
    if (status == FSC_OK) {
        *result = planned ? plan->values[plan->result].value : request->sources[0];
        status = fsc_check_destination(result, destination, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    return !planned || (transferable && fsc_plan_is_copy(plan))
               ? transfer(run, *source, *destination, error)
               : run_plan(run, error);
}

fsc_status fsc_executor_execute(fsc_executor *executor, const fsc_request *request,
                                const fsc_plane *sources, fsc_plane *destination,
                                const fsc_run_options *options, fsc_error *error)
{
    fsc_device *device = executor->device;
    execution run = {executor, {.sources = sources, .destination = *destination}, options};
    fsc_value result = {0};
    fsc_status status = device->backend->begin(device, options, error);
    if (status == FSC_OK) {
        status = device->backend->end(device, plan_and_run(&run, request, &result, error), error);
    }
    if (status == FSC_OK) {
        destination->units = result.units;
        destination->opaque = result.opaque;
        destination->grey = result.grey;
    }
    return status;
}

fsc_status fsc_executor_run(fsc_executor *executor, const fsc_chain *chain, const fsc_plane *source,
                            fsc_plane *destination, const fsc_run_options *options,
                            fsc_error *error)
{
    fsc_plane sources[FSC_MAX_SOURCES];
    fsc_source_planes(options, source, sources);
    const fsc_request request = fsc_request_on(chain, options, sources);
    return fsc_executor_execute(executor, &request, sources, destination, options, error);
}

static fsc_status count_levels(fsc_executor *executor, const fsc_plane *plane,
                               fsc_histogram *histogram, fsc_error *error)
{
    fsc_device *device = executor->device;
    fsc_plane counted = *plane;
    bool accessible = false;
    fsc_status status = device->backend->can_access(device, plane, "frame", &accessible, error);
    if (status == FSC_OK && !accessible) {
        const fsc_value value = fsc_plane_value(plane);
        status =
            fsc_scratch_reserve(device, &executor->buffers[0], fsc_scratch_size(&value), error);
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
