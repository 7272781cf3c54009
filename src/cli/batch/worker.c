#include "cli/batch/worker.h"

#include <string.h>

#include "cli/batch/memory.h"
#include "io/files/file.h"

typedef struct page_call {
    const batch_page *page;
    const batch_page_steps *steps;
    void *data;
} page_call;

static void release_frames(batch_worker *worker)
{
    batch_frames_release(&worker->frames);
    batch_budget_give_back(&worker->budgets->frames, worker->reserved);
    worker->reserved = 0;
}

void batch_worker_release_memory(batch_worker *worker)
{
    batch_fast_jpeg_release(&worker->fast_jpeg);
    batch_contexts_release_host_memory(&worker->contexts);
    release_frames(worker);
}

static void reserve(batch_worker *worker, batch_budget *budget, uint64_t bytes)
{
    if (!batch_budget_try(budget, bytes)) {
        batch_worker_release_memory(worker);
        batch_budget_take(budget, bytes);
    }
}

static uint64_t estimate_need(batch_worker *worker, int width, int height, fsc_format format)
{
    const batch_task *task = worker->shared->task;
    fsc_frame *source = &worker->last_source;
    if (source->width != width || source->height != height || source->format != format) {
        fsc_frame result;
        *source = (fsc_frame){.width = width, .height = height, .format = format};
        worker->last_need = batch_memory_of_chain(worker->shared->request, source, &result);
        worker->last_need += task->bytes_for_result(task->data, &result);
    }
    return worker->last_need;
}

/* Waits until the budget has room for all that the image needs. */
static void reserve_for_image(batch_worker *worker, int width, int height, fsc_format format)
{
    const uint64_t bytes = estimate_need(worker, width, height, format);
    if (bytes > worker->reserved) {
        release_frames(worker);
        reserve(worker, &worker->budgets->frames, bytes);
        worker->reserved = bytes;
    }
}

static fsc_status provide_frame(void *data, int width, int height, fsc_format format,
                                fsc_frame *frame, fsc_error *error)
{
    batch_worker *worker = data;
    reserve_for_image(worker, width, height, format);
    return batch_frames_get(&worker->frames, BATCH_FRAME_SOURCE, width, height, format, frame,
                            error);
}

static fsc_status decode_jpeg(void *data, const plain_jpeg *file, fsc_frame *frame,
                              fsc_error *error)
{
    return batch_fast_jpeg_decode(&((batch_worker *)data)->fast_jpeg, file, frame, error);
}

void batch_worker_close_input(batch_worker *worker)
{
    image_file_close(worker->file);
    worker->file = NULL;
}

/* A job for all the chosen pages learns their number from the file. */
static fsc_status find_last_page(const batch_worker *worker, batch_page *page, int count,
                                 bool video, fsc_error *error)
{
    const batch_job *job = page->job;
    const batch_pages pages =
        batch_pages_of(&worker->shared->request->pages, video && job->is_clip);
    return job->page ? FSC_OK
                     : batch_pages_find_last(&pages, job->input, count, &page->last, error);
}

static fsc_status read_shared_page(batch_worker *worker, batch_page *page, fsc_error *error)
{
    const batch_job *job = page->job;
    const fsc_frame *frame = &page->picture.frame;
    if (shared_file_read(job->shared, job->turn, job->input,
                         worker->shared->request->call->as_stored, page->number, &page->picture,
                         error) ||
        find_last_page(worker, page, page->picture.page_count, false, error)) {
        return error->status;
    }
    reserve_for_image(worker, frame->width, frame->height, frame->format);
    return FSC_OK;
}

/* A file counts against the budget until its first page is decoded. One that stays open after that
 * is a stack or a video, which is read in parts, or an animation, which is small beside its frames.
 */
static fsc_status read_own_page(batch_worker *worker, batch_page *page, fsc_error *error)
{
    const batch_job *job = page->job;
    image *picture = &page->picture;
    uint64_t file_bytes = 0;
    fsc_status status = FSC_OK;
    if (!worker->file) {
        const image_options options = {
            .as_stored = worker->shared->request->call->as_stored,
            .provide_frame = provide_frame,
            .decode_jpeg = batch_fast_jpeg_is_on(&worker->fast_jpeg) ? decode_jpeg : NULL,
            .provider = worker};
        file_bytes =
            image_has_video_extension(job->input) ? 0 : file_identify(job->input, FILE_INPUT).size;
        reserve(worker, &worker->budgets->files, file_bytes);
        status = image_file_open(job->input, &options, &worker->file, error);
    }
    image_file *file = worker->file;
    const bool failed = status != FSC_OK ||
                        find_last_page(worker, page, image_file_page_count(file),
                                       image_file_is_video(file), error) ||
                        image_file_read(file, page->number, picture, error);
    /* A clip takes its sound from the file until it is finished. */
    if (!job->is_clip &&
        (failed || page->number == (job->page ? picture->page_count : page->last))) {
        batch_worker_close_input(worker);
    }
    batch_budget_give_back(&worker->budgets->files, file_bytes);
    return failed ? error->status : FSC_OK;
}

static fsc_status read_page(batch_worker *worker, batch_page *page, fsc_error *error)
{
    const batch_job *job = page->job;
    const fsc_status status =
        job->shared ? read_shared_page(worker, page, error) : read_own_page(worker, page, error);
    return status == FSC_OK ? image_set_white(file_input_name(job->input), &page->picture,
                                              worker->shared->request->call->white, error)
                            : status;
}

static fsc_status filter_on(void *data, fsc_context *context, fsc_run_options options,
                            fsc_error *error)
{
    const page_call *call = data;
    options.source_units = call->page->picture.units;
    return call->steps->filter(call->data, call->page, context, options, error);
}

/* Puts the page's name in front of a failure that has none. */
static fsc_status name_page(const batch_page *page, fsc_error *error)
{
    const char *name = file_input_name(page->job->input);
    return page->picture.page_count > 1
               ? fsc_fail(error, error->status, "%s: page %d: %s", name, page->number,
                          error->message)
               : fsc_fail(error, error->status, "%s: %s", name, error->message);
}

static fsc_status read_and_filter(batch_worker *worker, batch_page *page,
                                  const batch_page_steps *steps, void *data, fsc_error *error)
{
    const image *picture = &page->picture;
    if (read_page(worker, page, error) != FSC_OK) {
        return error->status;
    }
    if (batch_request_describe(worker->shared->request, &picture->frame, &picture->units, 0,
                               &page->result, error) != FSC_OK) {
        return name_page(page, error);
    }
    if (steps->prepare && steps->prepare(data, page, error) != FSC_OK) {
        return error->status;
    }
    const batch_request *request = worker->shared->request;
    const trial_request first = own_filters_request(request->call, request->chain, &picture->frame,
                                                    &picture->units, &request->further);
    if (own_filters_pass_gate(&worker->shared->gate, request->call, &first, error) != FSC_OK) {
        return error->status;
    }
    page_call call = {page, steps, data};
    return batch_contexts_use(&worker->contexts, &picture->frame, filter_on, &call, error) == FSC_OK
               ? FSC_OK
               : name_page(page, error);
}

/* A run in place that fails has overwritten the picture, so a retry must read the input again. */
static bool can_retry_on_cpu(const batch_worker *worker, const char *input, fsc_status status)
{
    bool gpu_at_fault = status == FSC_ERROR_NO_DEVICE || status == FSC_ERROR_DEVICE_MEMORY ||
                        status == FSC_ERROR_DEVICE_LOST || status == FSC_ERROR_DEVICE;
    return gpu_at_fault && batch_devices_allow_cpu(worker->shared->devices) &&
           !file_is_stream(input);
}

static void print_notes(batch_worker *worker, batch_page *page)
{
    batch_shared *shared = worker->shared;
    notes *about_file = &page->picture.notes;
    if (!shared->request->pages.given && page->job->page == 0 && page->last == 1 &&
        page->picture.page_count > 1) {
        notes_add(about_file, "only the first frame or page was read; --pages all reads all %d",
                  page->picture.page_count);
    }
    if (about_file->text[0] && strcmp(about_file->text, worker->last_notes.text) != 0) {
        batch_progress_note(&shared->progress, file_input_name(page->job->input), about_file->text);
        worker->last_notes = *about_file;
    }
}

void batch_worker_start(batch_worker *worker, batch_shared *shared, int number)
{
    *worker = (batch_worker){
        .shared = shared,
        .contexts = {.request = shared->request, .devices = shared->devices, .worker = number},
        .fast_jpeg = {.contexts = &worker->contexts,
                      .progress = &shared->progress,
                      .given_up = &shared->fast_jpeg_given_up},
        .budgets = &shared->budgets};
}

void batch_worker_finish(batch_worker *worker)
{
    if (worker->state) {
        worker->shared->task->destroy_state(worker->state);
    }
    batch_worker_close_input(worker);
    batch_worker_release_memory(worker);
    batch_contexts_leave_device(&worker->contexts);
}

batch_page batch_worker_first_page(batch_worker *worker, const batch_job *job)
{
    if (!worker->file_path || strcmp(worker->file_path, job->input) != 0) {
        batch_worker_close_input(worker);
        worker->file_path = job->input;
        worker->last_notes = (notes){0};
    }
    const int first = job->page ? job->page : worker->shared->request->pages.first;
    return (batch_page){.job = job, .number = first, .last = first};
}

fsc_status batch_worker_filter(batch_worker *worker, batch_page *page,
                               const batch_page_steps *steps, void *data, fsc_error *error)
{
    fsc_status status = read_and_filter(worker, page, steps, data, error);
    if (can_retry_on_cpu(worker, page->job->input, status)) {
        batch_progress_note(&worker->shared->progress, error->message, "using the CPU");
        image_destroy(&page->picture);
        batch_fast_jpeg_release(&worker->fast_jpeg);
        batch_contexts_leave_device(&worker->contexts);
        status = read_and_filter(worker, page, steps, data, error);
    }
    if (status == FSC_OK) {
        print_notes(worker, page);
    }
    return status;
}

void batch_worker_end_page(batch_worker *worker, batch_page *page)
{
    image_destroy(&page->picture);
    if (batch_budget_is_short(&worker->budgets->frames)) {
        batch_worker_release_memory(worker);
    }
}

/* It takes the whole of both budgets, in the order that any worker does, and meanwhile counts what
 * it uses against empty ones of its own. */
fsc_status batch_worker_do_alone(batch_worker *worker, const batch_job *job, fsc_error *error)
{
    const batch_task *task = worker->shared->task;
    batch_budgets *shared = worker->budgets;
    batch_budgets own = {0};
    batch_worker_close_input(worker);
    batch_worker_release_memory(worker);
    batch_budget_take(&shared->files, shared->files.allowed);
    batch_budget_take(&shared->frames, shared->frames.allowed);
    worker->budgets = &own;
    const fsc_status status = task->do_job(task->data, worker, job, error);
    batch_worker_release_memory(worker);
    worker->budgets = shared;
    batch_budget_give_back(&shared->frames, shared->frames.allowed);
    batch_budget_give_back(&shared->files, shared->files.allowed);
    return status;
}
