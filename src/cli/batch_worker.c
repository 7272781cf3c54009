#include "cli/batch_worker.h"

#include <stdlib.h>

#include "io/file.h"
#include "io/folder.h"
#include "io/image.h"
#include "io/path.h"

static void release_room(batch_worker *worker)
{
    fsc_frame_destroy(&worker->room);
    batch_budget_give_back(&worker->team->budget, worker->room_pixels);
    worker->room_pixels = 0;
}

/* A context on the CPU keeps scratch as large as its largest image. */
static void release_all_memory(batch_worker *worker)
{
    fsc_context_destroy(worker->stand_in);
    worker->stand_in = NULL;
    if (worker->context && fsc_context_memory(worker->context) != FSC_MEMORY_CUDA) {
        fsc_context_destroy(worker->context);
        worker->context = NULL;
    }
    release_room(worker);
}

/* The room is not pinned: beside the codecs a transfer is short either way, and pinning is slow. */
static fsc_status lend_room(void *lender, int width, int height, fsc_frame *frame, fsc_error *error)
{
    batch_worker *worker = lender;
    uint64_t pixels = (uint64_t)width * (uint64_t)height;
    if (!worker->room.pixels || pixels > worker->room_pixels) {
        release_room(worker);
        batch_budget_take(&worker->team->budget, pixels);
        worker->room_pixels = pixels;
        fsc_status status =
            fsc_frame_create(NULL, width, height, FSC_MEMORY_HOST, &worker->room, error);
        if (status != FSC_OK) {
            return status;
        }
    }
    *frame = worker->room;
    frame->width = width;
    frame->height = height;
    frame->stride = (size_t)width * 4;
    return FSC_OK;
}

static fsc_status open_stand_in(batch_worker *worker, fsc_error *error)
{
    return worker->stand_in
               ? FSC_OK
               : batch_devices_open_cpu(worker->team->devices, &worker->stand_in, error);
}

static bool gpu_is_ready(void *devices)
{
    return batch_devices_have_gpu(devices);
}

/* The CPU gives the same bytes, so no core need wait for CUDA to start. A slow chain is dropped
 * when the GPU is ready, which is why this does not run in place. */
static bool filter_meanwhile(batch_worker *worker, image *picture)
{
    batch_team *team = worker->team;
    const fsc_run_options options = {
        .size = sizeof options, .cancelled = gpu_is_ready, .cancel_data = team->devices};
    fsc_frame *source = &picture->frame;
    fsc_frame result = {0};
    if (open_stand_in(worker, NULL) != FSC_OK ||
        fsc_frame_create(NULL, source->width, source->height, FSC_MEMORY_HOST, &result, NULL) !=
            FSC_OK ||
        fsc_run(worker->stand_in, team->request->chain, source, &result, &options, NULL) !=
            FSC_OK) {
        fsc_frame_destroy(&result);
        return false;
    }
    image_destroy(picture);
    picture->frame = result;
    return true;
}

static fsc_status filter(batch_worker *worker, image *picture, fsc_error *error)
{
    batch_team *team = worker->team;
    if (team->several && batch_devices_starting(team->devices) &&
        batch_devices_allow_cpu(team->devices) && filter_meanwhile(worker, picture)) {
        return FSC_OK;
    }
    fsc_status status = FSC_OK;
    if (worker->gpu_failed) {
        status = open_stand_in(worker, error);
    } else if (!worker->context) {
        fsc_context_destroy(worker->stand_in);
        worker->stand_in = NULL;
        status = batch_devices_open(team->devices, worker->number, &worker->context, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    return fsc_run(worker->gpu_failed ? worker->stand_in : worker->context, team->request->chain,
                   &picture->frame, &picture->frame, NULL, error);
}

static fsc_status load_and_filter(batch_worker *worker, const char *input, image *picture,
                                  fsc_error *error)
{
    const image_options options = {
        .as_stored = worker->team->request->call->as_stored, .lend = lend_room, .lender = worker};
    fsc_status status = image_load(input, &options, picture, error);
    if (status != FSC_OK) {
        return status;
    }
    status = filter(worker, picture, error);
    return status == FSC_OK
               ? FSC_OK
               : fsc_fail(error, status, "%s: %s", file_input_name(input), error->message);
}

/* A failed run in place has spoiled the picture, so the input must be one that can be read again.
 */
static bool can_retry_on_cpu(const batch_worker *worker, const char *input, fsc_status status)
{
    bool gpu_at_fault = status == FSC_ERROR_NO_DEVICE || status == FSC_ERROR_DEVICE_MEMORY ||
                        status == FSC_ERROR_DEVICE_LOST || status == FSC_ERROR_DEVICE;
    return gpu_at_fault && batch_devices_allow_cpu(worker->team->devices) && !file_is_stream(input);
}

static fsc_status save(batch_team *team, const char *output, const fsc_frame *frame,
                       fsc_error *error)
{
    notes remarks = {0};
    char *folder =
        team->request->recursive && team->request->to_folder ? path_folder(output) : NULL;
    fsc_status status = folder ? folder_make(folder, error) : FSC_OK;
    free(folder);
    if (status == FSC_OK) {
        status = save_image(output, frame, &team->request->save, &remarks, error);
    }
    if (status == FSC_OK && remarks.text[0]) {
        batch_progress_note(&team->progress, output, remarks.text);
    }
    if (status == FSC_OK && save_ignores_quality(output, &team->request->save) &&
        !atomic_exchange(&team->quality_ignored, true)) {
        batch_progress_note(&team->progress, NULL,
                            "--quality is ignored for PNG, TIFF and PPM, which are lossless");
    }
    return status;
}

fsc_status batch_worker_convert(batch_worker *worker, const char *input, const char *output,
                                fsc_error *error)
{
    batch_team *team = worker->team;
    image picture;
    fsc_status status = load_and_filter(worker, input, &picture, error);
    if (can_retry_on_cpu(worker, input, status)) {
        batch_progress_note(&team->progress, error->message, "using the CPU");
        image_destroy(&picture);
        fsc_context_destroy(worker->context);
        worker->context = NULL;
        worker->gpu_failed = true;
        status = load_and_filter(worker, input, &picture, error);
    }
    if (status == FSC_OK && picture.notes.text[0]) {
        batch_progress_note(&team->progress, file_input_name(input), picture.notes.text);
    }
    if (status == FSC_OK) {
        status = save(team, output, &picture.frame, error);
    }
    image_destroy(&picture);
    if (batch_budget_is_short(&team->budget)) {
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
