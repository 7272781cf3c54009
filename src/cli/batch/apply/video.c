/* A few workers each take the next frame through reading, the chain and writing. They read one at a
 * time and write in the order that they read. Each has its own context and pinned frames, so one
 * frame's upload, another's kernels and a third's read-back overlap with the two ends. */

#include "cli/batch/apply/video.h"

#include <math.h>
#include <stdatomic.h>

#include "cli/batch/apply/depth.h"
#include "cli/batch/device/contexts.h"
#include "cli/batch/memory.h"
#include "cli/batch/thread_group.h"
#include "cli/common/own_filters.h"
#include "io/files/file.h"
#include "io/video/raw_reader.h"
#include "platform/files/output.h"
#include "platform/machine.h"
#include "platform/process.h"
#include "platform/thread.h"

enum { USUAL_WORKERS = 4 };

typedef struct video {
    const apply_request *request;
    fsc_frame source; /* its size and format, with no pixels */
    fsc_result result;
    batch_devices *devices;
    raw_reader *reader;
    os_output *file;
    own_filters_gate gate;
    atomic_bool fell_back; /* the note that says so has been printed */

    os_mutex reading;
    uint64_t frames_read;
    bool input_over;

    os_mutex lock;
    os_condition turn_changed;
    uint64_t frames_written;
    fsc_error failure; /* of the earliest frame that failed */
} video;

/* False if there is no frame. A frame that could not be read still has a number and a turn. */
static bool read_next(video *work, fsc_frame *frame, uint64_t *number, fsc_error *error)
{
    os_mutex_lock(&work->reading);
    bool ended = work->input_over;
    if (!ended && error->status == FSC_OK) {
        raw_reader_read(work->reader, frame, &ended, error);
    }
    work->input_over = ended || error->status != FSC_OK;
    *number = work->frames_read++;
    os_mutex_unlock(&work->reading);
    return !ended;
}

/* A failure waits for its turn too, so that every frame before it is written. */
static bool write_in_turn(video *work, const fsc_frame *frame, uint64_t number, fsc_error *error)
{
    os_mutex_lock(&work->lock);
    while (work->frames_written != number && work->failure.status == FSC_OK) {
        os_condition_wait(&work->turn_changed, &work->lock);
    }
    if (work->failure.status == FSC_OK) {
        if (error->status == FSC_OK) {
            os_output_write(work->file, frame->pixels, frame->stride * (size_t)frame->height,
                            error);
        }
        work->failure = *error;
        work->frames_written++;
    }
    bool going_on = work->failure.status == FSC_OK;
    os_condition_broadcast(&work->turn_changed);
    os_mutex_unlock(&work->lock);
    return going_on;
}

static bool changes_size(const video *work)
{
    return work->result.width != work->source.width || work->result.height != work->source.height;
}

static fsc_status try_filters(video *work, const fsc_frame *frame, fsc_error *error)
{
    const batch_request *batch = &work->request->batch;
    const trial_request first =
        own_filters_request(batch->call, batch->chain, frame, &(fsc_units){0}, &batch->further);
    return own_filters_pass_gate(&work->gate, batch->call, &first, error);
}

/* One worker's frames, which are pinned once it has a GPU. */
typedef struct frame_pair {
    video *work;
    fsc_frame source;
    fsc_frame resized; /* only if the chain changes the size */
    bool for_device;
} frame_pair;

static fsc_frame *result_of(frame_pair *frames)
{
    return changes_size(frames->work) ? &frames->resized : &frames->source;
}

static void release_frames(frame_pair *frames)
{
    fsc_frame_destroy(&frames->resized);
    fsc_frame_destroy(&frames->source);
}

/* A GPU that cannot start, or has no room, has written nothing. So where the CPU is allowed, this
 * clears the error and leaves the frame, and those that follow, to it. */
static bool fall_back(video *work, batch_contexts *contexts, fsc_error *error)
{
    if ((error->status != FSC_ERROR_NO_DEVICE && error->status != FSC_ERROR_DEVICE_MEMORY) ||
        !batch_devices_allow_cpu(work->devices)) {
        return false;
    }
    if (!atomic_exchange(&work->fell_back, true)) {
        command_note("using the CPU: %s", error->message);
    }
    *error = (fsc_error){0};
    batch_contexts_leave_device(contexts);
    return true;
}

/* Takes up the worker's device, unless the CPU still works in its place, and makes frames for it.
 */
static fsc_status prepare_frames(batch_contexts *contexts, frame_pair *frames, fsc_error *error)
{
    video *work = frames->work;
    if (!frames->for_device && !contexts->gpu_failed && !batch_devices_cpu_first(work->devices)) {
        release_frames(frames);
        frames->for_device = true;
        if (batch_contexts_open_device(contexts, error) && !fall_back(work, contexts, error)) {
            return error->status;
        }
    }
    const fsc_memory memory = contexts->own ? FSC_MEMORY_PINNED : FSC_MEMORY_HOST;
    const bool failed = !frames->source.pixels &&
                        (fsc_frame_create(contexts->own, work->source.width, work->source.height,
                                          memory, &frames->source, error) ||
                         (changes_size(work) &&
                          fsc_frame_create(contexts->own, work->result.width, work->result.height,
                                           memory, &frames->resized, error)));
    return failed ? error->status : FSC_OK;
}

static fsc_status filter_frame(void *data, fsc_context *context, fsc_run_options options,
                               fsc_error *error)
{
    frame_pair *frames = data;
    options.cancelled = NULL; /* a frame that is filtered in place cannot be done again */
    return fsc_run(context, frames->work->request->batch.chain, &frames->source, result_of(frames),
                   &options, error);
}

static void run_worker(void *data, int worker)
{
    video *work = data;
    batch_contexts contexts = {
        .request = &work->request->batch, .devices = work->devices, .worker = worker};
    frame_pair frames = {.work = work};
    fsc_error error = {0};
    prepare_frames(&contexts, &frames, &error);
    for (uint64_t number = 0; read_next(work, &frames.source, &number, &error);) {
        if (error.status == FSC_OK && try_filters(work, &frames.source, &error) == FSC_OK &&
            batch_contexts_use(&contexts, &frames.source, filter_frame, &frames, &error) &&
            fall_back(work, &contexts, &error)) {
            batch_contexts_use(&contexts, &frames.source, filter_frame, &frames, &error);
        }
        if (!write_in_turn(work, result_of(&frames), number, &error)) {
            raw_reader_interrupt(work->reader);
            break;
        }
        prepare_frames(&contexts, &frames, &error);
    }
    release_frames(&frames);
    batch_contexts_release_host_memory(&contexts);
    batch_contexts_leave_device(&contexts);
}

static fsc_status conclude(video *work, fsc_error *error)
{
    if (work->failure.status == FSC_ERROR_CANCELLED) {
        return FSC_OK; /* the reader closed the pipe, which is no failure */
    }
    if (work->failure.status != FSC_OK) {
        return fsc_fail(error, work->failure.status, "%s", work->failure.message);
    }
    /* The decoder that feeds the pipe may have failed, and an empty file must not replace a good
     * one. */
    if (work->frames_written == 0 && !file_is_stream(work->request->output)) {
        return fsc_fail(error, FSC_ERROR_IO, "no frame came, so %s is not written",
                        work->request->output);
    }
    fsc_status status = batch_devices_wait(work->devices, error);
    return status == FSC_OK ? os_output_commit(work->file, NULL, error) : status;
}

static int count_workers(const video *work)
{
    const batch_request *batch = &work->request->batch;
    fsc_frame result;
    const uint64_t chain_bytes = batch_memory_of_chain(batch, &work->source, &result);
    const double worker_bytes = (double)(chain_bytes + apply_depth_bytes(work->request, &result));
    const double most = fmin((double)os_usable_memory() / worker_bytes, os_most_threads());
    return (int)fmax(1, fmin(batch->jobs ? batch->jobs : USUAL_WORKERS, most));
}

fsc_status apply_to_video(const apply_request *request, fsc_error *error)
{
    video work = {.request = request,
                  .source = {.width = request->raw_width, .height = request->raw_height}};
    if (batch_request_describe(&request->batch, &work.source, NULL, 0, &work.result, error)) {
        return error->status;
    }
    /* Raw frames do not state their size, and whoever reads them must be given it. */
    if (changes_size(&work)) {
        command_note("the chain changes the size: the output's frames are %dx%d", work.result.width,
                     work.result.height);
    }
    int workers = count_workers(&work);
    /* About half of the workers are filtering at any time. */
    int filtering = (workers + 1) / 2;
    int threads = (os_usable_cores() + filtering - 1) / filtering;
    threads = (int)fmax(1, fmin(threads, (double)os_most_threads() / workers));
    fsc_status status =
        batch_devices_start(&request->batch, workers, threads, 0, &work.devices, error);
    if (status == FSC_OK) {
        status = raw_reader_open(request->batch.call->arguments.operands[0], &work.reader, error);
    }
    if (status == FSC_OK) {
        status = os_output_open(request->output, &work.file, error);
    }
    if (status == FSC_OK) {
        /* A stream is taken to be long, and pinned frames cross to a GPU quickly. */
        batch_devices_begin(work.devices);
        thread_group_run(workers, run_worker, &work);
        status = conclude(&work, error);
    }
    os_output_close(work.file);
    raw_reader_close(work.reader);
    batch_devices_destroy(work.devices);
    return status;
}
