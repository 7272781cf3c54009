#include "cli/batch/measure/images.h"

#include <stdlib.h>

#include "cli/batch/measure/ordered_rows.h"
#include "cli/batch/measure/plan.h"
#include "cli/batch/memory.h"
#include "cli/batch/run.h"
#include "platform/files/path.h"
#include "platform/terminal.h"

typedef struct measuring {
    const measure_request *request;
    ordered_rows rows;
} measuring;

/* A worker's state: what it found in its latest page. */
typedef struct findings {
    const measure_request *request;
    fsc_objects *objects;
    object_list list;
    buffer text;
} findings;

static void destroy_findings(void *state)
{
    findings *found = state;
    fsc_objects_destroy(found->objects);
    buffer_destroy(&found->text);
    free(found);
}

static fsc_status find_objects(void *data, const batch_page *page, fsc_context *context,
                               fsc_run_options run_options, fsc_error *error)
{
    findings *found = data;
    const measure_request *request = found->request;
    const fsc_object_options options = {
        .size = sizeof options, .values = request->values, .outlines = request->style.outlines};
    if (!found->objects && fsc_objects_create(&found->objects, error) != FSC_OK) {
        return error->status;
    }
    const char *input = page->job->input;
    found->list = (object_list){.file = os_path_is_standard(input) ? "stdin" : input,
                                .page = page->number,
                                .objects = found->objects,
                                .pixels = (int64_t)page->result.width * page->result.height};
    return fsc_find_objects(context, request->batch.chain, &page->picture.frame, &run_options,
                            &options, found->objects, error);
}

static fsc_status measure_page(void *data, batch_worker *worker, const batch_job *job,
                               fsc_error *error)
{
    static const batch_page_steps steps = {.filter = find_objects};
    const measuring *work = data;
    findings *found = worker->state ? worker->state : calloc(1, sizeof *found);
    if (!found) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    worker->state = found;
    found->request = work->request;
    batch_page page = batch_worker_first_page(worker, job);
    const fsc_status status = batch_worker_filter(worker, &page, &steps, found, error);
    batch_worker_end_page(worker, &page);
    return status;
}

static fsc_status add_part(measuring *work, batch_worker *worker, rows_part part, fsc_error *error)
{
    if (!ordered_rows_try(&work->rows, part)) {
        batch_worker_release_memory(worker);
        ordered_rows_add(&work->rows, part);
    }
    return ordered_rows_check(&work->rows, error);
}

static fsc_status write_rows(void *data, batch_worker *worker, size_t place, bool succeeded,
                             fsc_error *error)
{
    measuring *work = data;
    if (!succeeded) {
        return add_part(work, worker, (rows_part){place, &(buffer){0}, true}, error);
    }
    findings *found = worker->state;
    fsc_status status = FSC_OK;
    int next = 0;
    for (bool more = true; more && status == FSC_OK; found->text.size = 0) {
        more = object_table_format(work->request->style, &found->list, &next, &found->text);
        status = add_part(work, worker, (rows_part){place, &found->text, !more}, error);
    }
    return status;
}

/* The result, and about two numbers for each pixel to label it. */
static uint64_t bytes_for_result(void *data, const fsc_frame *result)
{
    (void)data;
    return batch_memory_of_frame(result->width, result->height, result->format) +
           2 * batch_memory_of_frame(result->width, result->height, FSC_FORMAT_GREY32F);
}

static fsc_status run_plan(measuring *work, const batch_plan *plan, batch_outcome *outcome,
                           fsc_error *error)
{
    const measure_request *request = work->request;
    const bool several = plan->all.count > 1;
    const bool rows_on_screen = os_path_is_standard(request->output) && os_is_terminal(stdout);
    const batch_task task = {.data = work,
                             .verb = several && !rows_on_screen ? "measured" : NULL,
                             .skips_bad_jobs = several,
                             .bytes_for_result = bytes_for_result,
                             .do_job = measure_page,
                             .end_job = write_rows,
                             .destroy_state = destroy_findings};
    fsc_status status =
        object_table_open(request->output, request->style, &work->rows.table, error);
    if (status == FSC_OK) {
        status = batch_run(&request->batch, plan, &task, outcome, error);
    }
    /* An empty table must not replace a good one because nothing could be read. */
    const bool all_failed =
        outcome->succeeded == 0 && (outcome->failed > 0 || plan->all.unreadable > 0);
    if (status == FSC_OK && !outcome->interrupted && !all_failed) {
        status = object_table_finish(work->rows.table, error);
    }
    object_table_close(work->rows.table);
    ordered_rows_destroy(&work->rows);
    return status;
}

fsc_status measure_images(const measure_request *request, fsc_error *error)
{
    measuring work = {.request = request};
    batch_plan plan;
    batch_outcome outcome = {0};
    fsc_status status = measure_plan_make(request, &plan, error);
    if (status == FSC_OK) {
        status = run_plan(&work, &plan, &outcome, error);
    }
    if (status == FSC_OK) {
        status = batch_conclude(&plan, &outcome, "the table is not finished", error);
    }
    batch_plan_destroy(&plan);
    /* The table's reader closed the pipe, which is no failure. */
    return status == FSC_ERROR_CANCELLED ? FSC_OK : status;
}
