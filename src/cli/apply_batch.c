#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "cli/apply.h"
#include "cli/batch_plan.h"
#include "cli/batch_worker.h"
#include "cli/crew.h"
#include "platform/machine.h"

typedef struct batch {
    batch_team team;
    const batch_plan *plan;
    atomic_size_t next;
    atomic_bool broken; /* the device is gone, so every later image would fail too */
    fsc_error failure;  /* written by whoever set `broken` */
} batch;

static atomic_int caught_signal;

static void catch_signal(int number)
{
    atomic_store(&caught_signal, number);
}

/* The first signal lets the images in hand finish; a second ends the process at once. */
static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM};
    const struct sigaction action = {.sa_handler = catch_signal,
                                     .sa_flags = SA_RESTART | SA_RESETHAND};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        struct sigaction old;
        if (sigaction(numbers[index], NULL, &old) == 0 && old.sa_handler != SIG_IGN) {
            sigaction(numbers[index], &action, NULL);
        }
    }
}

/* Otherwise each image's buffers go back to the kernel, and are faulted in again page by page. */
static void keep_freed_memory(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

static bool is_fatal(const batch *work, fsc_status status)
{
    return !work->team.request->to_folder || status == FSC_ERROR_NO_DEVICE ||
           status == FSC_ERROR_DEVICE_LOST || status == FSC_ERROR_CONFIG;
}

static void work_through(void *data, int number)
{
    batch *work = data;
    batch_worker worker = {.team = &work->team, .number = number};
    while (!atomic_load(&caught_signal) && !atomic_load(&work->broken)) {
        size_t index = atomic_fetch_add(&work->next, 1);
        if (index >= work->plan->inputs.count) {
            break;
        }
        fsc_error error = {0};
        fsc_status status = batch_worker_convert(&worker, work->plan->inputs.paths[index],
                                                 work->plan->outputs.paths[index], &error);
        if (status != FSC_OK && !is_fatal(work, status)) {
            batch_progress_note(&work->team.progress, NULL, error.message);
        } else if (status != FSC_OK && !atomic_exchange(&work->broken, true)) {
            work->failure = error;
        }
        batch_progress_count(&work->team.progress, status == FSC_OK);
    }
    batch_worker_finish(&worker);
}

static fsc_status conclude(batch *work, fsc_error *error)
{
    const batch_progress *progress = &work->team.progress;
    fsc_status status = batch_devices_wait(work->team.devices, error);
    if (status != FSC_OK) {
        return status;
    }
    if (work->broken) {
        return fsc_fail(error, work->failure.status, "%s", work->failure.message);
    }
    if (caught_signal) {
        command_note("stopped after %zu of %zu images; --skip-existing finishes the job",
                     progress->saved, progress->total);
        /* Dying of the signal is what tells a calling script to stop too. */
        raise(caught_signal);
    }
    if (progress->failed > 0) {
        return fsc_fail(error, FSC_ERROR_IO, "%zu of %zu images failed", progress->failed,
                        progress->total);
    }
    if (work->plan->unreadable > 0) {
        return fsc_fail(error, FSC_ERROR_IO, "not every folder could be read");
    }
    return FSC_OK;
}

static fsc_status carry_out(const apply_request *request, const batch_plan *plan, fsc_error *error)
{
    size_t count = plan->inputs.count;
    int cores = os_usable_cores();
    int jobs = request->jobs ? request->jobs : cores;
    int workers = count < (size_t)jobs ? (int)count + (count == 0) : jobs;
    int threads = (jobs < cores ? jobs : cores) / workers;
    batch work = {.plan = plan, .team = {.request = request, .several = count > 1}};
    fsc_status status = batch_devices_start(request->call, workers, threads > 1 ? threads : 1,
                                            &work.team.devices, error);
    if (status == FSC_OK) {
        if (work.team.several) {
            catch_signals();
            keep_freed_memory();
        }
        batch_budget_start(&work.team.budget);
        batch_progress_start(&work.team.progress, count, request->to_folder);
        crew_run(workers, work_through, &work);
        batch_progress_finish(&work.team.progress, plan->skipped);
        status = conclude(&work, error);
    }
    batch_devices_destroy(work.team.devices);
    return status;
}

fsc_status apply_batch(const apply_request *request, fsc_error *error)
{
    batch_plan plan;
    fsc_status status = batch_plan_make(request, &plan, error);
    if (status == FSC_OK && request->to_folder) {
        status = folder_make(request->output, error);
    }
    if (status == FSC_OK) {
        status = carry_out(request, &plan, error);
    }
    batch_plan_destroy(&plan);
    return status;
}
