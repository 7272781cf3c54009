#include "viewer/model/live/stage_checker.h"

#include "platform/clock.h"
#include "viewer/model/chains.h"

#include <stdlib.h>

/* A check shares the device with the preview, so it waits until a slider has come to rest. */
static const double REST_SECONDS = 0.2;

static fsc_status run_check(worker_job *job, fsc_error *error)
{
    stage_checker *self = (stage_checker *)job;
    prepared_run prepared;
    const trial_request request = trial_job_request(&self->check, &prepared);
    messages_trace("check");
    return trial_check(self->check.runner, &request, self->check.task.frame - 1, &self->finding,
                       error);
}

static void forget_report(stage_checker *self)
{
    self->revision += self->report.filter != NULL;
    free(self->report.found.map);
    fsc_filter_release(self->report.filter);
    self->report = (check_report){0};
}

static bool has_fault(const check_report *report, fsc_fault fault)
{
    for (int i = 0; i < report->found.count; i++) {
        if (report->found.list[i].fault == fault) {
            return true;
        }
    }
    return false;
}

/* Takes over `finding`. Each kind of fault in a version is printed once. */
static void make_report(stage_checker *self, const fsc_error *failure)
{
    const frame_task *task = &self->wanted;
    const fsc_filter *filter = fsc_chain_filter(task->chain, task->frame - 1);
    for (int i = 0; i < self->finding.count; i++) {
        const trial_finding *finding = &self->finding.list[i];
        if (filter != self->report.filter || !has_fault(&self->report, finding->fault)) {
            messages_print("%s: %s %s", fsc_filter_file(filter), finding->summary, finding->advice);
        }
    }
    if (failure && (filter != self->report.filter || self->report.failure.status == FSC_OK)) {
        messages_print("the check was not finished: %s", failure->message);
    }
    value_summary values = {0};
    task_describe(task, &values, NULL);
    forget_report(self);
    self->report = (check_report){.stage = task->frame - 1,
                                  .filter = fsc_filter_retain(filter),
                                  .found = self->finding,
                                  .geometry = values.geometry,
                                  .failure = failure ? *failure : (fsc_error){0}};
    self->finding = (trial_findings){0};
    self->current = true;
    self->revision++;
}

/* Video is checked on one frame for each chain, so it is the same task whatever the frame. */
static bool is_wanted_already(const stage_checker *self, const frame_task *task)
{
    if (!task) {
        return !self->wanted.chain;
    }
    return task->pictures.source->is_video ? chains_same(task->chain, self->wanted.chain)
                                           : task_same(task, &self->wanted);
}

static void want(stage_checker *self, const frame_task *task)
{
    task_clear(&self->wanted);
    if (task) {
        picture_set pictures = task->pictures;
        pictures.source = NULL;
        if (picture_keep(task->pictures.source, &pictures.source, NULL) == FSC_OK) {
            task_assign(&self->wanted, &pictures, task->chain, task->frame, NULL);
        }
        picture_hold(&pictures.source, NULL);
    } else {
        forget_report(self);
    }
    self->wanted_since = os_clock_seconds();
    self->check.unwanted = true;
    self->revision += self->current;
    self->current = false;
}

void checker_update(stage_checker *self, const frame_task *task, bool is_shown,
                    trial_settings settings)
{
    if (!is_wanted_already(self, task)) {
        want(self, task);
    }
    const worker_job *job = worker_collect(self->check.thread);
    if (job) {
        if (!self->check.unwanted) {
            make_report(self, job->status == FSC_OK ? NULL : &job->error);
        }
        free(self->finding.map);
        self->finding = (trial_findings){0};
        task_clear(&self->check.task);
    }
    if (!self->wanted.chain || self->current || !is_shown || worker_busy(self->check.thread) ||
        os_clock_seconds() < self->wanted_since + REST_SECONDS) {
        return;
    }
    fsc_error error;
    self->check.job.run = run_check;
    if (trial_job_start(&self->check, &self->wanted, settings, &error) != FSC_OK) {
        make_report(self, &error);
    }
}

void checker_destroy(stage_checker *self)
{
    trial_job_destroy(&self->check);
    free(self->finding.map);
    task_clear(&self->wanted);
    forget_report(self);
}

const check_report *checker_report(const stage_checker *self, const fsc_chain *chain, int stage)
{
    const check_report *report = &self->report;
    const bool matches = report->stage == stage && report->filter == fsc_chain_filter(chain, stage);
    return report->filter && matches ? report : NULL;
}
