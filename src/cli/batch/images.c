#include "cli/batch/images.h"

#include <ctype.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "cli/batch/plan.h"
#include "cli/batch/thread_group.h"
#include "cli/batch/worker.h"
#include "io/files/file.h"
#include "platform/files/path.h"
#include "platform/machine.h"
#include "platform/process.h"

typedef struct batch {
    batch_shared shared;
    const batch_plan *plan;
    atomic_size_t next;
    bool *postponed;     /* for each image: memory ran out while other workers held some */
    bool alone;          /* only one worker is running */
    atomic_bool aborted; /* a failure, such as a lost device, would repeat for every image */
    fsc_error failure;   /* written by whoever set `aborted` */
} batch;

static bool is_fatal(const batch *work, fsc_status status)
{
    return !work->shared.request->to_folder || status == FSC_ERROR_NO_DEVICE ||
           status == FSC_ERROR_DEVICE_LOST ||
           (status == FSC_ERROR_CONFIG && batch_devices_wait(work->shared.devices, NULL) != FSC_OK);
}

static bool should_stop(const batch *work)
{
    return os_interrupted() || atomic_load(&work->aborted);
}

static void convert(batch *work, batch_worker *worker, size_t index)
{
    const batch_job *job = &work->plan->all.list[work->plan->chosen[index]];
    fsc_error error = {0};
    fsc_status status = batch_worker_convert(worker, job, &error);
    if (status == FSC_ERROR_MEMORY && !work->alone && !file_is_stream(job->input)) {
        work->postponed[index] = true;
        return;
    }
    if (status != FSC_OK && !is_fatal(work, status)) {
        batch_progress_note(&work->shared.progress, NULL, error.message);
    } else if (status != FSC_OK && !atomic_exchange(&work->aborted, true)) {
        work->failure = error;
    }
    batch_progress_count(&work->shared.progress, status == FSC_OK);
}

static void run_worker(void *data, int number)
{
    batch *work = data;
    batch_worker worker = batch_worker_start(&work->shared, number);
    while (!should_stop(work)) {
        size_t index = atomic_fetch_add(&work->next, 1);
        if (index >= work->plan->count) {
            break;
        }
        convert(work, &worker, index);
    }
    batch_worker_finish(&worker);
}

/* The budgets are estimates, and a decoder may need more. So an image fails for want of memory only
 * if it does so with all of it to itself. */
static void retry_postponed(batch *work)
{
    work->alone = true;
    for (size_t index = 0; index < work->plan->count && !should_stop(work); index++) {
        if (work->postponed[index]) {
            batch_worker worker = batch_worker_start(&work->shared, 0);
            convert(work, &worker, index);
            batch_worker_finish(&worker);
        }
    }
}

static fsc_status conclude(batch *work, fsc_error *error)
{
    const batch_progress *progress = &work->shared.progress;
    fsc_status status = batch_devices_wait(work->shared.devices, error);
    if (status != FSC_OK) {
        return status;
    }
    if (work->aborted) {
        return fsc_fail(error, work->failure.status, "%s", work->failure.message);
    }
    if (os_interrupted()) {
        command_note("stopped after %zu of %zu images; --skip-existing finishes the job",
                     progress->saved, progress->total);
        os_exit_as_interrupted();
    }
    if (progress->failed > 0) {
        return fsc_fail(error, FSC_ERROR_IO, "%zu of %zu images failed", progress->failed,
                        progress->total);
    }
    if (work->plan->all.unreadable > 0) {
        return fsc_fail(error, FSC_ERROR_IO, "not every folder could be read");
    }
    return FSC_OK;
}

static int least(int first, int second)
{
    return first < second ? first : second;
}

/* The pages of a pipe are in one open file, which only one thread may use. */
static int most_workers(const batch_plan *plan)
{
    for (size_t index = 0; index < plan->count; index++) {
        if (plan->all.list[plan->chosen[index]].page > 0 &&
            plan->all.list[plan->chosen[index]].piped) {
            return 1;
        }
    }
    return plan->count < INT_MAX ? (int)plan->count + (plan->count == 0) : INT_MAX;
}

static fsc_status run_plan(const batch_request *request, const batch_plan *plan, fsc_error *error)
{
    size_t count = plan->count;
    int cores = os_usable_cores();
    int jobs = least(request->jobs ? request->jobs : cores, os_most_threads());
    int workers = least(jobs, most_workers(plan));
    int threads = least(jobs, cores) / workers;
    batch work = {.plan = plan,
                  .shared = {.request = request, .several = count > 1},
                  .postponed = calloc(count + 1, sizeof(bool)),
                  .alone = workers == 1};
    if (!work.postponed) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
    }
    /* The last eighth is for the program itself and its threads. */
    uint64_t eighth = os_usable_memory() / 8;
    batch_budget_start(&work.shared.file_budget, eighth);
    batch_budget_start(&work.shared.frame_budget, 6 * eighth);
    fsc_status status = batch_devices_start(request->call, workers, threads > 1 ? threads : 1,
                                            &work.shared.devices, error);
    if (status == FSC_OK) {
        if (work.shared.several) {
            os_catch_interrupts(false);
            os_keep_freed_memory();
        }
        batch_progress_start(&work.shared.progress, count, request->to_folder);
        thread_group_run(workers, run_worker, &work);
        retry_postponed(&work);
        batch_progress_finish(&work.shared.progress, plan->skipped);
        status = conclude(&work, error);
    }
    batch_devices_destroy(work.shared.devices);
    free(work.postponed);
    return status;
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

fsc_status batch_filter_images(const batch_request *request, fsc_error *error)
{
    batch_plan plan;
    fsc_status status = batch_plan_make(request, &plan, error);
    if (status == FSC_OK && request->to_folder) {
        status = make_output_folder(request->output, error);
    }
    if (status == FSC_OK) {
        status = run_plan(request, &plan, error);
    }
    batch_plan_destroy(&plan);
    return status;
}
