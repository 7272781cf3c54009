#include "viewer/model/live/live_filters.h"

#include "io/files/file.h"
#include "platform/clock.h"
#include "viewer/model/chains.h"

#include <string.h>

/* Someone is waiting to see what they saved, so these files are polled more often than images. One
 * that has changed is read once it has stayed as it is for the shorter time. */
static const double WATCH_SECONDS = 0.05;
static const double SETTLE_SECONDS = 0.022;

static const chain_entry *current_entry(const live_filters *self)
{
    return self->chains->entries[self->chains->current];
}

const live_file *live_filters_file(const live_filters *self, const fsc_filter *filter)
{
    return chains_is_loaded(filter) ? live_file_find(self->files, filter->name) : NULL;
}

bool live_filters_may_run(const live_filters *self, const fsc_filter *filter)
{
    const live_file *file = live_filters_file(self, filter);
    return !chains_is_loaded(filter) || (file && file->passed == filter);
}

void live_filters_hold_back(const live_filters *self, fsc_chain *chain)
{
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        if (!live_filters_may_run(self, fsc_chain_filter(chain, stage))) {
            fsc_chain_enable(chain, stage, false, NULL);
        }
    }
}

bool live_filters_are_pending(const live_filters *self, const fsc_chain *chain)
{
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        const live_file *file = live_filters_file(self, fsc_chain_filter(chain, stage));
        if (file && file->candidate && fsc_chain_enabled(chain, stage)) {
            return true;
        }
    }
    return false;
}

bool live_filters_any_passed(const live_filters *self)
{
    const live_file *file = self->files;
    while (file && !file->passed) {
        file = file->next;
    }
    return file != NULL;
}

/* A file of the filters folder is left alone until the chain on show names it. */
static bool is_in_use(const live_filters *self, const live_file *file)
{
    return file->is_named ||
           chains_last_stage_of(current_entry(self)->history.chain, file->name) >= 0;
}

static void install(live_filters *self, live_file *file, const fsc_filter *version)
{
    fsc_error error;
    if (filter_files_accept(self->chains->filter_files, file->loaded, version, &error) != FSC_OK ||
        chain_list_replace_filter(self->chains, version, &error) != FSC_OK) {
        messages_notice(self->notices, NOTICE_WARNING, "%s", error.message);
    }
    self->installations++;
}

static void read_file(live_filters *self, live_file *file)
{
    live_file_read(file, self->chains->filter_files);
    if (file->candidate && !file->passed) {
        install(self, file, file->candidate);
    }
    self->revision++;
}

/* Parsing a chain may have brought in files of the filters folder. */
static void adopt_new_files(live_filters *self)
{
    filter_file *loaded;
    for (int i = 0; (loaded = filter_files_at(self->chains->filter_files, i)); i++) {
        live_file *file = live_filters_file(self, loaded->filter)
                              ? NULL
                              : live_file_add(&self->files, loaded->path);
        if (file) {
            file->loaded = loaded;
            file->watch = loaded->watch;
            file->candidate = fsc_filter_retain(loaded->filter);
        }
    }
}

fsc_status live_filters_open(live_filters *self, const char *path, fsc_error *error)
{
    char name[FSC_MAX_NAME_LENGTH + 1];
    const bool renamed = fsc_filter_name_for_file(path, name);
    adopt_new_files(self);
    const live_file *earlier = live_file_find(self->files, name);
    const bool is_other = earlier && !file_would_replace(path, earlier->path);
    if (is_other && earlier->is_named) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s is not loaded: %s is the filter %s already",
                        path, earlier->path, name);
    }
    live_file *file = live_file_add(&self->files, path);
    if (!file) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    if (renamed) {
        messages_notice(self->notices, NOTICE_WARNING,
                        "%s is called %s, since a built-in filter has its name", path, name);
    }
    file->loaded = is_other ? NULL : file->loaded;
    file->is_named = file->wants_stage = true;
    read_file(self, file);
    return FSC_OK;
}

static void watch_files(live_filters *self)
{
    const double now = os_clock_seconds();
    if (now < self->next_watch) {
        return;
    }
    bool any = false, settling = false;
    for (live_file *file = self->files; file; file = file->next) {
        if (!is_in_use(self, file)) {
            continue;
        }
        if (os_watch_changed(&file->watch, file->path)) {
            read_file(self, file);
        }
        any = true;
        settling |= file->watch.polls_while_changing > 0;
    }
    self->next_watch = any ? now + (settling ? SETTLE_SECONDS : WATCH_SECONDS) : 0;
}

static fsc_status run_trial(worker_job *job, fsc_error *error)
{
    trial_job *self = (trial_job *)job;
    prepared_run prepared;
    const trial_request request = trial_job_request(self, &prepared);
    messages_trace("trial");
    trial_warm_up(self->runner);
    return trial_run(self->runner, &request, error);
}

/* The chain on show up to the candidate's last stage, so that it meets the values and the input
 * that it will meet here. Where that cannot run, the candidate alone. */
static fsc_status make_trial_task(const live_filters *self, const fsc_filter *candidate,
                                  const picture_set *pictures, frame_task *task, fsc_error *error)
{
    const chain_entry *entry = current_entry(self);
    const int last = chains_last_stage_of(entry->history.chain, candidate->name);
    fsc_status status = task_assign(task, pictures, entry->history.chain, last + 1, error);
    if (status != FSC_OK) {
        return status;
    }
    live_filters_hold_back(self, task->chain);
    fsc_chain_enable(task->chain, last, true, NULL);
    value_summary values;
    if (last < 0 || task_describe(task, &values, NULL) != FSC_OK) {
        status = chains_assign_head(&task->chain, task->chain, 0, error);
        task->frame = 1;
        if (status == FSC_OK) {
            status = fsc_chain_insert_with(filter_files_set(self->chains->filter_files),
                                           task->chain, 0, candidate->name, error);
        }
    }
    return status == FSC_OK
               ? chains_replace_filter(task->chain, candidate, entry->never_saved, error)
               : status;
}

static void start_trial(live_filters *self, const picture_set *pictures, trial_settings settings)
{
    live_file *file = self->files;
    while (file && !(file->candidate && is_in_use(self, file))) {
        file = file->next;
    }
    if (!file) {
        return;
    }
    frame_task task = {0};
    fsc_error error;
    self->trial.job.run = run_trial;
    self->tried = file;
    self->version = file->candidate;
    if (make_trial_task(self, file->candidate, pictures, &task, &error) != FSC_OK ||
        trial_job_start(&self->trial, &task, settings, &error) != FSC_OK) {
        live_file_judge(file, &error, "");
    }
    task_clear(&task);
    self->revision++;
}

static void finish_trial(live_filters *self)
{
    const worker_job *job = &self->trial.job;
    const char *said = trial_compiler_messages(self->trial.runner);
    messages_trace("tried");
    if (job->status != FSC_OK) {
        live_file_judge(self->tried, &job->error, said);
        return;
    }
    live_file_judge(self->tried, NULL, "");
    install(self, self->tried, self->version);
    if (said[0]) {
        messages_notice(self->notices, NOTICE_WARNING, "%.*s", (int)strcspn(said, "\n"), said);
    }
}

/* What passed on a GPU that is now lost may be what lost it, and would crash this process. */
static void follow_device(live_filters *self, const char *devices)
{
    if (!self->trial.runner || strcmp(self->trial.devices, devices) == 0) {
        return;
    }
    self->trial.unwanted = true;
    for (live_file *file = self->files; file; file = file->next) {
        live_file_try_again(file);
    }
}

/* Changes the message only when there is news, so that it can be dismissed. */
static void show_fault(live_filters *self)
{
    live_file *file = self->files;
    while (file && !(file->fault.status != FSC_OK && is_in_use(self, file))) {
        file = file->next;
    }
    if (file == self->faulty && !(file && file->fault_is_new)) {
        return;
    }
    self->faulty = file;
    messages_code_problem(self->notices, file ? file->fault.message : NULL,
                          file ? file->listing : "");
    if (file) {
        file->fault_is_new = false;
    }
}

void live_filters_update(live_filters *self, const picture_set *pictures, trial_settings settings)
{
    adopt_new_files(self);
    watch_files(self);
    follow_device(self, settings.devices);
    if (worker_busy(self->trial.thread) && self->tried->candidate != self->version) {
        self->trial.unwanted = true;
    }
    if (worker_collect(self->trial.thread)) {
        if (!self->trial.unwanted) {
            finish_trial(self);
        }
        task_clear(&self->trial.task);
        self->revision++;
    }
    if (!worker_busy(self->trial.thread) && pictures->source) {
        start_trial(self, pictures, settings);
    }
    show_fault(self);
}

void live_filters_destroy(live_filters *self)
{
    trial_job_destroy(&self->trial);
    live_file_destroy_all(self->files);
}
