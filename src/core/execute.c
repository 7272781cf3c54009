/* Decides where each pass writes. No pass writes what it reads, unless its operation allows it:
 * passes alternate between two buffers. One is the destination itself wherever that is on the
 * device and apart from the source, so most chains need one scratch frame and none needs more
 * than two, which also serve for uploading and reading back. */
#include "core/execute.h"

#include "core/frame.h"
#include "core/planner.h"
#include "cpu/cpu.h"

enum { ROW_ALIGNMENT = 128 };

typedef enum place { SCRATCH_0, SCRATCH_1, SOURCE, DESTINATION } place;

typedef struct execution {
    fsc_context *context;
    const fsc_frame *source;
    const fsc_frame *destination;
    const fsc_run_options *options;
    bool source_is_local;
    bool destination_is_local;
    bool overlap;
    /* The frame so far. */
    place where;
    fsc_plane plane;
} execution;

static bool same_pixels(const fsc_frame *first, const fsc_frame *second)
{
    return first->pixels == second->pixels && first->stride == second->stride &&
           first->origin == second->origin;
}

static size_t aligned_row(int width, int channels)
{
    return ((size_t)width * (size_t)channels + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
}

/* A scratch buffer seen as a frame that can be transferred to or from `twin`. */
static fsc_frame scratch_frame(const execution *run, place slot, const fsc_frame *twin)
{
    fsc_frame frame = *twin;
    frame.pixels = run->context->scratch[slot].bytes;
    frame.stride = aligned_row(twin->width, 4);
    frame.memory = fsc_context_memory(run->context);
    return frame;
}

static fsc_status reserve(const execution *run, place slot, fsc_error *error)
{
    size_t size = aligned_row(run->source->width, 4) * (size_t)run->source->height;
    return fsc_context_reserve(run->context, (int)slot, size, error);
}

static place choose_target(const execution *run, const fsc_pass *pass, int passes_after)
{
    if (run->destination_is_local) {
        bool last = passes_after == 0;
        if (!run->overlap && run->where != DESTINATION && passes_after % 2 == 0) {
            return DESTINATION;
        }
        if (last && (run->where != SOURCE ||
                     (pass->operation->in_place && same_pixels(run->source, run->destination)))) {
            return DESTINATION;
        }
    }
    return run->where == SCRATCH_0 ? SCRATCH_1 : SCRATCH_0;
}

static fsc_plane target_plane(const execution *run, place target, bool grey)
{
    fsc_frame frame = *run->destination;
    if (target != DESTINATION) {
        frame = scratch_frame(run, target, run->destination);
        frame.stride = aligned_row(frame.width, grey ? 1 : 4);
    }
    fsc_plane plane = fsc_frame_plane(&frame);
    plane.channels = grey ? 1 : 4;
    return plane;
}

static fsc_status run_pass(execution *run, const fsc_pass *pass, place target, fsc_error *error)
{
    fsc_context *context = run->context;
    fsc_status status = target == DESTINATION ? FSC_OK : reserve(run, target, error);
    if (status != FSC_OK) {
        return status;
    }
    const uint8_t *constants = context->plan.constants;
    const fsc_job job = {.source = run->plane,
                         .destination = target_plane(run, target, pass->writes_grey),
                         .before = (const fsc_point *)(constants + pass->before),
                         .after = (const fsc_point *)(constants + pass->after),
                         .settings = constants + pass->settings,
                         .opaque = run->source->opaque,
                         .grey = pass->grey};
    run->where = target;
    run->plane = job.destination;
    return context->gpu ? fsc_gpu_launch(context->gpu, pass, &job, error)
                        : pass->operation->cpu(&job, context->cpu, error);
}

static fsc_status transfer(const execution *run, const fsc_frame *from, const fsc_frame *to,
                           fsc_error *error)
{
    fsc_gpu *gpu = run->context->gpu;
    return gpu ? fsc_gpu_transfer(gpu, from, to, error)
               : fsc_gpu_transfer_for_cpu(from, to, run->options->stream, error);
}

/* Brings a result that was left in scratch to the destination. */
static fsc_status deliver(const execution *run, fsc_error *error)
{
    if (run->context->gpu || !run->destination_is_local) {
        fsc_frame result = scratch_frame(run, run->where, run->destination);
        return transfer(run, &result, run->destination, error);
    }
    const fsc_point identity = {0};
    const fsc_job job = {.source = run->plane,
                         .destination = fsc_frame_plane(run->destination),
                         .before = &identity,
                         .after = &identity,
                         .opaque = run->source->opaque};
    return fsc_point_operation.cpu(&job, run->context->cpu, error);
}

static fsc_status upload(execution *run, fsc_error *error)
{
    fsc_status status = reserve(run, SCRATCH_0, error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_frame copy = scratch_frame(run, SCRATCH_0, run->source);
    run->where = SCRATCH_0;
    run->plane = fsc_frame_plane(&copy);
    return transfer(run, run->source, &copy, error);
}

static fsc_status run_plan(execution *run, fsc_error *error)
{
    const fsc_run_options *options = run->options;
    const fsc_plan *plan = &run->context->plan;
    fsc_status status = run->source_is_local ? FSC_OK : upload(run, error);
    for (int index = 0; status == FSC_OK && index < plan->pass_count; index++) {
        if (options->cancelled && options->cancelled(options->cancel_data)) {
            return fsc_fail(error, FSC_ERROR_CANCELLED, "the run was cancelled");
        }
        const fsc_pass *pass = &plan->passes[index];
        status = run_pass(run, pass, choose_target(run, pass, plan->pass_count - 1 - index), error);
    }
    return status == FSC_OK && run->where != DESTINATION ? deliver(run, error) : status;
}

static fsc_status run_on_gpu(execution *run, const fsc_plan_request *request, fsc_error *error)
{
    fsc_gpu *gpu = run->context->gpu;
    fsc_plan *plan = &run->context->plan;
    fsc_status status = fsc_gpu_holds(gpu, run->source, "source", &run->source_is_local, error);
    if (status == FSC_OK) {
        status =
            fsc_gpu_holds(gpu, run->destination, "destination", &run->destination_is_local, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    /* A plain transfer leaves the plan alone, so reading back between runs costs no planning. */
    bool transferable = !run->overlap && run->source->origin == run->destination->origin;
    if (transferable && request->stage_count == 0) {
        return fsc_gpu_transfer(gpu, run->source, run->destination, error);
    }
    status = fsc_plan_update(plan, request, error);
    if (status == FSC_OK && transferable && fsc_plan_is_copy(plan)) {
        return fsc_gpu_transfer(gpu, run->source, run->destination, error);
    }
    if (status == FSC_OK) {
        status = fsc_gpu_prepare(gpu, plan, run->source->width, run->source->height, error);
    }
    return status == FSC_OK ? run_plan(run, error) : status;
}

fsc_status fsc_execute(fsc_context *context, const fsc_plan_request *request,
                       const fsc_frame *source, const fsc_frame *destination,
                       const fsc_run_options *options, fsc_error *error)
{
    execution run = {.context = context,
                     .source = source,
                     .destination = destination,
                     .options = options,
                     .source_is_local = source->memory != FSC_MEMORY_CUDA,
                     .destination_is_local = destination->memory != FSC_MEMORY_CUDA,
                     .overlap = fsc_frames_overlap(source, destination),
                     .where = SOURCE,
                     .plane = fsc_frame_plane(source)};
    if (context->gpu) {
        fsc_status status = fsc_gpu_begin(context->gpu, options->stream, error);
        if (status != FSC_OK) {
            return status;
        }
        status = run_on_gpu(&run, request, error);
        return fsc_gpu_end(context->gpu, status, !options->asynchronous, error);
    }
    fsc_status status = fsc_plan_update(&context->plan, request, error);
    if (status == FSC_OK) {
        fsc_cpu_set_cancel(context->cpu, options->cancelled, options->cancel_data);
        status = run_plan(&run, error);
        fsc_cpu_set_cancel(context->cpu, NULL, NULL);
    }
    return status;
}
