#include "cli/batch/run.h"

#include <limits.h>
#include <stdatomic.h>

#include "cli/batch/thread_group.h"
#include "io/files/file.h"
#include "platform/machine.h"
#include "platform/process.h"

typedef struct batch {
    batch_shared shared;
    const batch_plan *plan;
    int workers;
    atomic_size_t next;
    atomic_bool aborted; /* a failure, such as a lost device, would repeat for every image */
    fsc_error failure;   /* written by whoever set `aborted` */
} batch;

static bool is_fatal(batch *work, fsc_status status)
{
    return !work->shared.task->skips_bad_jobs || status == FSC_ERROR_NO_DEVICE ||
           status == FSC_ERROR_DEVICE_LOST || own_filters_gate_failed(&work->shared.gate) ||
           (status == FSC_ERROR_CONFIG && batch_devices_wait(work->shared.devices, NULL) != FSC_OK);
}

static void abort_run(batch *work, const fsc_error *cause)
{
    if (!atomic_exchange(&work->aborted, true)) {
        work->failure = *cause;
    }
}

static void do_job(batch *work, batch_worker *worker, size_t place)
{
    const batch_task *task = work->shared.task;
    const batch_job *job = &work->plan->all.list[work->plan->chosen[place]];
    fsc_error error = {0};
    fsc_status status = task->do_job(task->data, worker, job, &error);
    if (job->shared) {
        shared_file_end_turn(job->shared, job->turn);
    }
    /* The budgets are estimates, and a decoder may need more. So an image fails for want of memory
     * only if it does so with all of it to itself. */
    if (status == FSC_ERROR_MEMORY && work->workers > 1 && !file_is_stream(job->input)) {
        status = batch_worker_do_alone(worker, job, &error);
    }
    if (status != FSC_OK && is_fatal(work, status)) {
        abort_run(work, &error);
    } else if (status != FSC_OK) {
        batch_progress_note(&work->shared.progress, NULL, error.message);
    }
    if (task->end_job && task->end_job(task->data, worker, place, status == FSC_OK, &error)) {
        abort_run(work, &error);
    }
    batch_progress_count(&work->shared.progress, status == FSC_OK ? NULL : error.message);
}

static void run_worker(void *data, int number)
{
    batch *work = data;
    batch_worker worker;
    batch_worker_start(&worker, &work->shared, number);
    while (!os_interrupted() && !atomic_load(&work->aborted)) {
        const size_t place = atomic_fetch_add(&work->next, 1);
        if (place >= work->plan->count) {
            break;
        }
        do_job(work, &worker, place);
    }
    batch_worker_finish(&worker);
}

static int least(int first, int second)
{
    return first < second ? first : second;
}

/* With --fast-jpeg some workers are always waiting for the GPU, so a few more fill the cores. */
static int usual_jobs(const batch_request *request, int cores)
{
    enum { MOST_WAITING = 8 };
    return request->fast_jpeg ? cores + least((cores + 1) / 2, MOST_WAITING) : cores;
}

static void give_turns(const batch_plan *plan)
{
    for (size_t index = 0; index < plan->count; index++) {
        batch_job *job = &plan->all.list[plan->chosen[index]];
        job->turn = job->shared ? shared_file_add_turn(job->shared) : 0;
    }
}

/* A pipe is held in memory, beyond the budgets. */
static int most_workers(const batch_plan *plan)
{
    for (size_t index = 0; index < plan->count; index++) {
        const batch_job *job = &plan->all.list[plan->chosen[index]];
        if (job->page > 0 && job->shared && file_is_stream(job->input)) {
            return 1;
        }
    }
    return plan->count < INT_MAX ? (int)plan->count + (plan->count == 0) : INT_MAX;
}

static void start_budgets(const named_images *further, batch_budgets *budgets)
{
    uint64_t usable = os_usable_memory();
    for (int index = 0; index < further->count; index++) {
        const fsc_frame *frame = &further->inputs[index].frame;
        const uint64_t bytes = (uint64_t)frame->stride * (uint64_t)frame->height;
        usable -= bytes < usable ? bytes : usable;
    }
    /* The last eighth is for the program itself and its threads. */
    batch_budget_start(&budgets->files, usable / 8);
    batch_budget_start(&budgets->frames, usable / 8 * 6);
}

fsc_status batch_run(const batch_request *request, const batch_plan *plan, const batch_task *task,
                     batch_outcome *outcome, fsc_error *error)
{
    const int cores = os_usable_cores();
    const int jobs =
        least(request->jobs ? request->jobs : usual_jobs(request, cores), os_most_threads());
    const int workers = least(jobs, most_workers(plan));
    const int threads = least(jobs, cores) / workers;
    batch work = {.shared = {.request = request, .task = task, .several = plan->count > 1},
                  .plan = plan,
                  .workers = workers};
    batch_shared *shared = &work.shared;
    give_turns(plan);
    start_budgets(&request->further, &shared->budgets);
    fsc_status status = batch_devices_start(request, workers, threads > 1 ? threads : 1,
                                            plan->count, &shared->devices, error);
    if (status == FSC_OK) {
        if (shared->several) {
            os_catch_interrupts(false);
            os_keep_freed_memory();
        }
        batch_progress_start(&shared->progress, plan->count, plan->skipped, task->verb,
                             arguments_has(&request->call->arguments, "progress"));
        thread_group_run(workers, run_worker, &work);
        batch_progress_finish(&shared->progress);
        status = batch_devices_wait(shared->devices, error);
    }
    if (status == FSC_OK && work.aborted) {
        status = fsc_fail(error, work.failure.status, "%s", work.failure.message);
    }
    *outcome = (batch_outcome){shared->progress.done, shared->progress.failed, os_interrupted()};
    batch_devices_destroy(shared->devices);
    return status;
}

fsc_status batch_conclude(const batch_plan *plan, const batch_outcome *outcome, const char *advice,
                          fsc_error *error)
{
    if (outcome->interrupted) {
        command_note("stopped after %zu of %zu images; %s", outcome->succeeded, plan->count,
                     advice);
        os_exit_as_interrupted();
    }
    if (outcome->failed > 0) {
        return fsc_fail(error, FSC_ERROR_IO, "%zu of %zu images failed", outcome->failed,
                        plan->count);
    }
    if (plan->all.unreadable > 0) {
        return fsc_fail(error, FSC_ERROR_IO, "not every folder could be read");
    }
    return FSC_OK;
}
