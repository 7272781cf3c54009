#include "cli/batch/worker.h"

#include <stdlib.h>
#include <string.h>

#include "cli/batch/pages.h"
#include "io/files/file.h"
#include "io/files/folder.h"
#include "platform/files/path.h"

/* One job's pages, on their way to its output. */
typedef struct conversion {
    const batch_job *job;
    int first;
    int last;
    save_stack *stack;
    notes save_notes;
} conversion;

/* One of those pages. */
typedef struct page_result {
    image picture;
    batch_target target;
    fsc_frame saved;
    notes lost;
} page_result;

static void release_frames(batch_worker *worker)
{
    batch_frames_release(&worker->filtering.frames);
    batch_budget_give_back(&worker->shared->frame_budget, worker->reserved);
    worker->reserved = 0;
}

static void release_all_memory(batch_worker *worker)
{
    batch_filtering_release_host_memory(&worker->filtering);
    release_frames(worker);
}

/* A worker that waits keeps no memory, since the one that it waits for may need it. */
static void reserve(batch_worker *worker, batch_budget *budget, uint64_t bytes)
{
    if (!batch_budget_try(budget, bytes)) {
        release_all_memory(worker);
        batch_budget_take(budget, bytes);
    }
}

/* Gives the decoder the worker's frame, once the budget has room for all that the image needs. */
static fsc_status provide_frame(void *data, int width, int height, fsc_format format,
                                fsc_frame *frame, fsc_error *error)
{
    batch_worker *worker = data;
    const uint64_t bytes = (uint64_t)width * (uint64_t)height *
                           batch_depth_pixel_bytes(worker->shared->request, format);
    if (bytes > worker->reserved) {
        release_frames(worker);
        reserve(worker, &worker->shared->frame_budget, bytes);
        worker->reserved = bytes;
    }
    return batch_frames_get(&worker->filtering.frames, BATCH_FRAME_SOURCE, width, height, format,
                            frame, error);
}

static void close_input(batch_worker *worker)
{
    image_file_close(worker->file);
    worker->file = NULL;
}

/* Sets which pages the job has, and refuses those that the file lacks or the output cannot hold. */
static fsc_status choose_pages(const batch_request *request, int count, conversion *work,
                               fsc_error *error)
{
    const batch_job *job = work->job;
    work->last = job->page;
    if (job->page == 0 &&
        batch_pages_find_last(&request->pages, job->input, count, &work->last, error)) {
        return error->status;
    }
    if (save_stack_set_page_count(work->stack, work->last - work->first + 1, NULL) != FSC_OK) {
        return fsc_fail(
            error, FSC_ERROR_CONFIG,
            "%s: the output's format cannot hold %d pages; write TIFF or NPY, or give -o FOLDER/",
            file_input_name(job->input), work->last - work->first + 1);
    }
    return FSC_OK;
}

/* A file counts against the budget until its first page is decoded. One that stays open after that
 * is a stack, which is read in parts, or an animation, which is small beside its frames. */
static fsc_status read_page(batch_worker *worker, conversion *work, int page, image *picture,
                            fsc_error *error)
{
    batch_shared *shared = worker->shared;
    const invocation *call = shared->request->call;
    const batch_job *job = work->job;
    uint64_t file_bytes = 0;
    fsc_status status = FSC_OK;
    if (!worker->file && !job->piped) {
        const image_options options = {
            .as_stored = call->as_stored, .provide_frame = provide_frame, .provider = worker};
        file_bytes = file_identify(job->input, FILE_INPUT).size;
        reserve(worker, &shared->file_budget, file_bytes);
        status = image_file_open(job->input, &options, &worker->file, error);
    }
    image_file *file = job->piped ? job->piped : worker->file;
    const bool failed = status != FSC_OK ||
                        choose_pages(shared->request, image_file_page_count(file), work, error) ||
                        image_file_read(file, page, picture, error) ||
                        image_set_white(file_input_name(job->input), picture, call->white, error);
    if (failed || page == (job->page ? picture->page_count : work->last)) {
        close_input(worker);
    }
    batch_budget_give_back(&shared->file_budget, file_bytes);
    return failed ? error->status : FSC_OK;
}

static fsc_status read_and_filter(batch_worker *worker, conversion *work, int page,
                                  page_result *result, fsc_error *error)
{
    image *picture = &result->picture;
    const batch_job *job = work->job;
    if (read_page(worker, work, page, picture, error) ||
        batch_depth_choose(worker->shared->request, job->output, picture, &result->target, error)) {
        return error->status;
    }
    const fsc_status status = batch_filtering_run(&worker->filtering, picture, &result->target,
                                                  &result->saved, &result->lost, error);
    return status == FSC_OK
               ? FSC_OK
               : fsc_fail(error, status, "%s: %s", file_input_name(job->input), error->message);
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
static fsc_status open_output(const batch_request *request, conversion *work, fsc_error *error)
{
    const char *output = work->job->output;
    char *folder = request->recursive && request->to_folder ? os_path_folder(output) : NULL;
    const fsc_status status = folder ? folder_make(folder, error) : FSC_OK;
    free(folder);
    return status == FSC_OK ? save_stack_open(output, &request->save, &work->stack, error) : status;
}

static void print_notes(batch_worker *worker, const char *input, page_result *result)
{
    batch_shared *shared = worker->shared;
    notes *about_file = &result->picture.notes;
    if (!shared->request->pages.given && result->picture.page_count > 1) {
        notes_add(about_file, "only the first frame or page was read; --pages all reads all %d",
                  result->picture.page_count);
    }
    if (about_file->text[0] && strcmp(about_file->text, worker->last_notes.text) != 0) {
        batch_progress_note(&shared->progress, file_input_name(input), about_file->text);
        worker->last_notes = *about_file;
    }
    if (result->lost.text[0]) {
        const bool one_bit = shared->request->depth == BATCH_DEPTH_1;
        batch_progress_remark(&shared->progress,
                              one_bit ? BATCH_REMARK_ONE_BIT : BATCH_REMARK_DEPTH,
                              file_input_name(input), result->lost.text);
    }
}

static fsc_status save_page(const batch_shared *shared, conversion *work, page_result *result,
                            fsc_error *error)
{
    save_options *options = &result->target.save;
    options->one_thread = shared->several;
    return save_stack_add(work->stack, &result->saved, options,
                          work->save_notes.text[0] ? NULL : &work->save_notes, error);
}

static fsc_status convert_page(batch_worker *worker, conversion *work, int page, fsc_error *error)
{
    batch_shared *shared = worker->shared;
    page_result result = {0};
    fsc_status status = read_and_filter(worker, work, page, &result, error);
    if (can_retry_on_cpu(worker, work->job->input, status)) {
        batch_progress_note(&shared->progress, error->message, "using the CPU");
        image_destroy(&result.picture);
        batch_filtering_leave_device(&worker->filtering);
        status = read_and_filter(worker, work, page, &result, error);
    }
    if (status == FSC_OK) {
        print_notes(worker, work->job->input, &result);
        status = save_page(shared, work, &result, error);
    }
    image_destroy(&result.picture);
    if (batch_budget_is_short(&shared->frame_budget)) {
        release_all_memory(worker);
    }
    return status;
}

static fsc_status finish_output(batch_shared *shared, conversion *work, fsc_error *error)
{
    const char *output = work->job->output;
    const fsc_status status = save_stack_finish(work->stack, error);
    if (status == FSC_OK && work->save_notes.text[0]) {
        batch_progress_note(&shared->progress, output, work->save_notes.text);
    }
    if (status == FSC_OK && save_ignores_quality(output, &shared->request->save) &&
        !atomic_exchange(&shared->quality_ignored, true)) {
        batch_progress_note(&shared->progress, NULL,
                            "--quality is ignored for PNG, TIFF and the other lossless formats");
    }
    return status;
}

batch_worker batch_worker_start(batch_shared *shared, int number)
{
    return (batch_worker){.shared = shared,
                          .filtering = {.chain = shared->request->chain,
                                        .devices = shared->devices,
                                        .worker = number,
                                        .several = shared->several}};
}

fsc_status batch_worker_convert(batch_worker *worker, const batch_job *job, fsc_error *error)
{
    batch_shared *shared = worker->shared;
    if (!worker->file_path || strcmp(worker->file_path, job->input) != 0) {
        close_input(worker);
        worker->file_path = job->input;
        worker->last_notes = (notes){0};
    }
    const int first = job->page ? job->page : shared->request->pages.first;
    conversion work = {.job = job, .first = first, .last = first};
    fsc_status status = open_output(shared->request, &work, error);
    for (int page = first; page <= work.last && status == FSC_OK; page++) {
        status = convert_page(worker, &work, page, error);
    }
    if (status == FSC_OK) {
        return finish_output(shared, &work, error);
    }
    save_stack_abandon(work.stack);
    return status;
}

void batch_worker_finish(batch_worker *worker)
{
    close_input(worker);
    release_all_memory(worker);
    batch_filtering_leave_device(&worker->filtering);
}
