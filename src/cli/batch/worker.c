#include "cli/batch/worker.h"

#include <stdlib.h>

#include "io/files/file.h"
#include "io/files/folder.h"
#include "io/image.h"
#include "platform/files/path.h"

static void release_frame(batch_worker *worker)
{
    fsc_frame_destroy(&worker->frame);
    batch_budget_give_back(&worker->shared->frame_budget, worker->reserved);
    worker->reserved = 0;
}

/* A context on the CPU keeps scratch as large as its largest image. */
static void release_all_memory(batch_worker *worker)
{
    fsc_context_destroy(worker->cpu);
    worker->cpu = NULL;
    if (worker->context && fsc_context_memory(worker->context) != FSC_MEMORY_CUDA) {
        fsc_context_destroy(worker->context);
        worker->context = NULL;
    }
    release_frame(worker);
}

/* A worker that waits keeps no memory, since the one that it waits for may need it. */
static void reserve(batch_worker *worker, batch_budget *budget, uint64_t bytes)
{
    if (!batch_budget_try(budget, bytes)) {
        release_all_memory(worker);
        batch_budget_take(budget, bytes);
    }
}

/* Gives the decoder the worker's frame, enlarged if need be. It is not pinned: pinning is slow, and
 * a transfer is short beside the codecs either way. */
static fsc_status provide_frame(void *data, int width, int height, fsc_format format,
                                fsc_frame *frame, fsc_error *error)
{
    batch_worker *worker = data;
    uint64_t bytes = (uint64_t)width * (uint64_t)height * BATCH_BYTES_A_PIXEL;
    if (!worker->frame.pixels || worker->frame.format != format || bytes > worker->reserved) {
        release_frame(worker);
        reserve(worker, &worker->shared->frame_budget, bytes);
        worker->reserved = bytes;
        fsc_status status = fsc_frame_create_as(NULL, width, height, format, FSC_MEMORY_HOST,
                                                &worker->frame, error);
        if (status != FSC_OK) {
            return status;
        }
    }
    *frame = worker->frame;
    frame->width = width;
    frame->height = height;
    frame->stride = (size_t)width * fsc_format_pixel_bytes(format);
    return FSC_OK;
}

static fsc_status open_cpu(batch_worker *worker, fsc_error *error)
{
    return worker->cpu ? FSC_OK
                       : batch_devices_open_cpu(worker->shared->devices, &worker->cpu, error);
}

static bool gpu_is_ready(void *devices)
{
    return batch_devices_have_gpu(devices);
}

/* Filters on the CPU, which gives the same bytes, so that no core waits for CUDA to start. The run
 * is cancelled once the GPU is ready; it is not in place, so the source is then still whole. */
static bool filter_while_gpu_starts(batch_worker *worker, image *picture)
{
    batch_shared *shared = worker->shared;
    const fsc_run_options options = {
        .size = sizeof options, .cancelled = gpu_is_ready, .cancel_data = shared->devices};
    fsc_frame *source = &picture->frame;
    fsc_frame result = {0};
    if (open_cpu(worker, NULL) != FSC_OK ||
        fsc_frame_create(NULL, source->width, source->height, FSC_MEMORY_HOST, &result, NULL) !=
            FSC_OK ||
        fsc_run(worker->cpu, shared->request->chain, source, &result, &options, NULL) != FSC_OK) {
        fsc_frame_destroy(&result);
        return false;
    }
    image_destroy(picture);
    picture->frame = result;
    return true;
}

static fsc_status filter(batch_worker *worker, image *picture, fsc_error *error)
{
    batch_shared *shared = worker->shared;
    if (shared->several && batch_devices_starting(shared->devices) &&
        batch_devices_allow_cpu(shared->devices) && filter_while_gpu_starts(worker, picture)) {
        return FSC_OK;
    }
    fsc_status status = FSC_OK;
    if (worker->gpu_failed) {
        status = open_cpu(worker, error);
    } else if (!worker->context) {
        fsc_context_destroy(worker->cpu);
        worker->cpu = NULL;
        status = batch_devices_open(shared->devices, worker->number, &worker->context, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    return fsc_run(worker->gpu_failed ? worker->cpu : worker->context, shared->request->chain,
                   &picture->frame, &picture->frame, NULL, error);
}

static fsc_status load(batch_worker *worker, const char *input, image *picture, fsc_error *error)
{
    batch_shared *shared = worker->shared;
    const image_options options = {.as_stored = shared->request->call->as_stored,
                                   .provide_frame = provide_frame,
                                   .provider = worker};
    const uint64_t file_bytes = file_identify(input, FILE_INPUT).size;
    reserve(worker, &shared->file_budget, file_bytes);
    const fsc_status status = image_load(input, &options, picture, error);
    batch_budget_give_back(&shared->file_budget, file_bytes);
    return status;
}

static fsc_status load_and_filter(batch_worker *worker, const char *input, const char *output,
                                  image *picture, fsc_error *error)
{
    fsc_status status = load(worker, input, picture, error);
    if (status == FSC_OK) {
        status = save_check_size(output, &worker->shared->request->save, &picture->frame, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    status = filter(worker, picture, error);
    return status == FSC_OK
               ? FSC_OK
               : fsc_fail(error, status, "%s: %s", file_input_name(input), error->message);
}

/* A run in place that fails has overwritten the picture, so a retry must read the input again. */
static bool can_retry_on_cpu(const batch_worker *worker, const char *input, fsc_status status)
{
    bool gpu_at_fault = status == FSC_ERROR_NO_DEVICE || status == FSC_ERROR_DEVICE_MEMORY ||
                        status == FSC_ERROR_DEVICE_LOST || status == FSC_ERROR_DEVICE;
    return gpu_at_fault && batch_devices_allow_cpu(worker->shared->devices) &&
           !file_is_stream(input);
}

/* Comes before the work, so that none is spent on a result that cannot be saved. */
static fsc_status prepare_output(const batch_request *request, const char *output, fsc_error *error)
{
    char *folder = request->recursive && request->to_folder ? os_path_folder(output) : NULL;
    const fsc_status status = folder ? folder_make(folder, error) : FSC_OK;
    free(folder);
    return status == FSC_OK ? file_check_writable(output, error) : status;
}

static fsc_status save(batch_shared *shared, const char *output, const fsc_frame *frame,
                       fsc_error *error)
{
    notes remarks = {0};
    save_options options = shared->request->save;
    options.one_thread = shared->several;
    const fsc_status status = save_image(output, frame, &options, &remarks, error);
    if (status == FSC_OK && remarks.text[0]) {
        batch_progress_note(&shared->progress, output, remarks.text);
    }
    if (status == FSC_OK && save_ignores_quality(output, &shared->request->save) &&
        !atomic_exchange(&shared->quality_ignored, true)) {
        batch_progress_note(&shared->progress, NULL,
                            "--quality is ignored for PNG, TIFF and PPM, which are lossless");
    }
    return status;
}

fsc_status batch_worker_convert(batch_worker *worker, const char *input, const char *output,
                                fsc_error *error)
{
    batch_shared *shared = worker->shared;
    image picture = {0};
    fsc_status status = prepare_output(shared->request, output, error);
    if (status == FSC_OK) {
        status = load_and_filter(worker, input, output, &picture, error);
    }
    if (can_retry_on_cpu(worker, input, status)) {
        batch_progress_note(&shared->progress, error->message, "using the CPU");
        image_destroy(&picture);
        fsc_context_destroy(worker->context);
        worker->context = NULL;
        worker->gpu_failed = true;
        status = load_and_filter(worker, input, output, &picture, error);
    }
    if (status == FSC_OK && picture.notes.text[0]) {
        batch_progress_note(&shared->progress, file_input_name(input), picture.notes.text);
    }
    if (status == FSC_OK) {
        status = save(shared, output, &picture.frame, error);
    }
    image_destroy(&picture);
    if (batch_budget_is_short(&shared->frame_budget)) {
        release_all_memory(worker);
    }
    return status;
}

void batch_worker_finish(batch_worker *worker)
{
    release_all_memory(worker);
    fsc_context_destroy(worker->context);
    worker->context = NULL;
}
