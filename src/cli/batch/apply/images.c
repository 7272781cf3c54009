#include "cli/batch/apply/images.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "cli/batch/apply/filtering.h"
#include "cli/batch/apply/plan.h"
#include "cli/batch/run.h"
#include "cli/common/samples.h"
#include "io/files/file.h"
#include "platform/files/path.h"
#include "platform/process.h"

typedef struct saving {
    const apply_request *request;
    atomic_bool quality_ignored; /* the note that says so has been printed */
    os_mutex clip_lock;          /* a video's codecs take all the cores, and much memory */
} saving;

/* One job's pages, on their way to its output. */
typedef struct conversion {
    const apply_request *request;
    batch_worker *worker;
    int first_page;
    save_stack *stack;
    notes save_notes;
    bool had_colour; /* an earlier page did, after a loaded filter */
    /* About the page in hand. */
    apply_target target;
    fsc_frame saved; /* with no pixels if the GPU has encoded it */
    notes lost;
} conversion;

static fsc_status choose_target(void *data, const batch_page *page, fsc_error *error)
{
    conversion *work = data;
    const int count = page->last - work->first_page + 1;
    if (save_stack_set_page_count(work->stack, count, NULL) != FSC_OK) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "%s: the output's format cannot hold %d pages; write TIFF, NPY or video, "
                        "or give -o FOLDER/",
                        file_input_name(page->job->input), count);
    }
    return apply_depth_choose(work->request, page->job->output, &page->picture, &page->result,
                              &work->target, error);
}

static bool gpu_encodes(const conversion *work, const batch_page *page)
{
    const char *named = work->request->save.format;
    const char *format = save_format_name(named ? named : os_path_extension(page->job->output));
    return page->picture.frame.memory == FSC_MEMORY_CUDA && page->result.opaque &&
           !work->target.converted && format && strcmp(format, "JPEG") == 0;
}

static fsc_status filter_page(void *data, const batch_page *page, fsc_context *context,
                              fsc_run_options options, fsc_error *error)
{
    conversion *work = data;
    const apply_filtering filtering = {.context = context,
                                       .chain = work->request->batch.chain,
                                       .options = options,
                                       .target = &work->target,
                                       .frames = &work->worker->frames};
    work->lost = (notes){0};
    const fsc_frame *source = &page->picture.frame;
    return gpu_encodes(work, page)
               ? apply_filtering_encode(&filtering, source, &work->worker->fast_jpeg, &work->saved,
                                        error)
               : apply_filtering_run(&filtering, source, &work->saved, &work->lost, error);
}

static fsc_status save_page(conversion *work, const batch_page *page, fsc_error *error)
{
    batch_shared *shared = work->worker->shared;
    if (!work->saved.pixels) {
        const batch_fast_jpeg *fast = &work->worker->fast_jpeg;
        return save_stack_add_encoded(work->stack, fast->encoded, fast->encoded_size, error);
    }
    if (work->lost.text[0]) {
        const bool one_bit = work->request->depth == APPLY_DEPTH_1;
        batch_progress_remark(&shared->progress,
                              one_bit ? BATCH_REMARK_ONE_BIT : BATCH_REMARK_DEPTH,
                              file_input_name(page->job->input), work->lost.text);
    }
    /* Whether a loaded filter keeps a grey image grey shows only in its pixels. */
    if (trial_is_needed(work->request->batch.chain) && !work->had_colour &&
        work->target.save.depth == SAVE_DEPTH_FRAME &&
        fsc_format_layout(page->picture.frame.format) == FSC_LAYOUT_GREY) {
        work->had_colour = !samples_narrow_to_grey(&work->saved);
    }
    work->target.save.one_thread = shared->several;
    return save_stack_add(work->stack, &work->saved, &work->target.save,
                          work->save_notes.text[0] ? NULL : &work->save_notes, error);
}

/* Comes before the work, so that none is spent on a result that cannot be saved. */
static fsc_status open_output(conversion *work, const char *output, fsc_error *error)
{
    const apply_request *request = work->request;
    char *folder = request->batch.recursive && request->to_folder ? os_path_folder(output) : NULL;
    const fsc_status status = folder ? folder_make(folder, error) : FSC_OK;
    free(folder);
    return status == FSC_OK ? save_stack_open(output, &request->save, &work->stack, error) : status;
}

static fsc_status finish_output(saving *all, conversion *work, const char *output, fsc_error *error)
{
    batch_progress *progress = &work->worker->shared->progress;
    const fsc_status status = save_stack_finish(work->stack, error);
    if (status == FSC_OK && work->save_notes.text[0]) {
        batch_progress_note(progress, output, work->save_notes.text);
    }
    if (status == FSC_OK && save_ignores_quality(output, &all->request->save) &&
        !atomic_exchange(&all->quality_ignored, true)) {
        batch_progress_note(progress, NULL,
                            "--quality is ignored for PNG, TIFF and the other lossless formats");
    }
    return status;
}

/* A clip may take hours, so it has a bar of its own, and does not make Ctrl+C wait. */
static fsc_status count_frame(const conversion *work, const batch_page *page, fsc_error *error)
{
    batch_progress_frame(&work->worker->shared->progress, page->number - work->first_page + 1,
                         page->last - work->first_page + 1);
    return os_interrupted()
               ? fsc_fail(error, FSC_ERROR_CANCELLED, "%s is not written", page->job->output)
               : FSC_OK;
}

static fsc_status convert_pages(saving *all, batch_worker *worker, const batch_job *job,
                                fsc_error *error)
{
    static const batch_page_steps steps = {.prepare = choose_target, .filter = filter_page};
    batch_page page = batch_worker_first_page(worker, job);
    conversion work = {.request = all->request, .worker = worker, .first_page = page.number};
    fsc_status status = open_output(&work, job->output, error);
    for (; page.number <= page.last && status == FSC_OK; page.number++) {
        status = batch_worker_filter(worker, &page, &steps, &work, error);
        if (status == FSC_OK) {
            status = save_page(&work, &page, error);
        }
        if (status == FSC_OK && job->is_clip) {
            status = count_frame(&work, &page, error);
        }
        batch_worker_end_page(worker, &page);
    }
    if (status == FSC_OK) {
        return finish_output(all, &work, job->output, error);
    }
    save_stack_abandon(work.stack);
    return status;
}

static fsc_status convert(void *data, batch_worker *worker, const batch_job *job, fsc_error *error)
{
    saving *all = data;
    if (!job->is_clip) {
        return convert_pages(all, worker, job, error);
    }
    batch_worker_release_memory(worker);
    os_mutex_lock(&all->clip_lock);
    const fsc_status status = convert_pages(all, worker, job, error);
    batch_worker_close_input(worker);
    batch_progress_frame(&worker->shared->progress, 0, 0);
    os_mutex_unlock(&all->clip_lock);
    return status;
}

static uint64_t bytes_for_result(void *data, const fsc_frame *result)
{
    return apply_depth_bytes(((const saving *)data)->request, result);
}

/* Someone who gives several inputs and -o scan.pdf expects a file of that name. */
static fsc_status make_output_folder(const char *output, fsc_error *error)
{
    const bool looks_like_file =
        isalpha((unsigned char)*os_path_extension(output)) && !folder_exists(output);
    const fsc_status status = folder_make(output, error);
    if (status == FSC_OK && looks_like_file) {
        command_note("%s is made as a folder, with a file for each input: inputs are never joined "
                     "into one file",
                     output);
    }
    return status;
}

fsc_status apply_to_images(const apply_request *request, fsc_error *error)
{
    saving all = {.request = request};
    const batch_task task = {.data = &all,
                             .verb = request->to_folder ? "saved" : NULL,
                             .skips_bad_jobs = request->to_folder,
                             .bytes_for_result = bytes_for_result,
                             .do_job = convert};
    batch_plan plan;
    batch_outcome outcome;
    const bool failed = apply_plan_make(request, &plan, error) ||
                        (request->to_folder && make_output_folder(request->output, error)) ||
                        batch_run(&request->batch, &plan, &task, &outcome, error) ||
                        batch_conclude(&plan, &outcome, "--skip-existing finishes the job", error);
    batch_plan_destroy(&plan);
    return failed ? error->status : FSC_OK;
}
