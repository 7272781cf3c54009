#include "viewer/model/saver.h"

#include "io/save.h"
#include "platform/files/path.h"
#include "platform/terminal.h"
#include "platform/text.h"
#include "viewer/model/chains.h"

#include <filterscope/config.h>

#include <stdio.h>
#include <stdlib.h>

struct image_saver {
    const char *folder;
    notice_set *notices;
    worker *writer;
    int failures;
};

typedef struct save_job {
    worker_job job;
    const char *folder;
    picture *source;
    fsc_chain *chain;
    fsc_text json;
    char devices[256];
    char *path;
} save_job;

static void destroy_job(save_job *save)
{
    picture_hold(&save->source, NULL);
    fsc_chain_destroy(save->chain);
    fsc_text_destroy(&save->json);
    free(save->path);
    free(save);
}

static fsc_status filter_on(const char *devices, const save_job *save, fsc_frame *filtered,
                            fsc_error *error)
{
    fsc_context_options options = {.size = sizeof options, .devices = devices};
    fsc_context *context = NULL;
    fsc_status status = fsc_context_create(&options, &context, error);
    if (status == FSC_OK) {
        status = fsc_run(context, save->chain, &save->source->frame, filtered, NULL, error);
    }
    fsc_context_destroy(context);
    return status;
}

static fsc_status filter(const save_job *save, fsc_frame *filtered, fsc_error *error)
{
    const fsc_frame *source = &save->source->frame;
    fsc_status status =
        fsc_frame_create(NULL, source->width, source->height, FSC_MEMORY_HOST, filtered, error);
    /* The CPU gives the same bytes, so a GPU that is full or lost costs only time. */
    if (status == FSC_OK && filter_on(save->devices, save, filtered, error) != FSC_OK) {
        status = filter_on("cpu", save, filtered, error);
    }
    return status;
}

static fsc_status run_save(worker_job *job, fsc_error *error)
{
    save_job *save = (save_job *)job;
    fsc_frame filtered = {0};
    char *stem = os_path_stem(save->source->name);
    fsc_status status = stem ? FSC_OK : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    if (status == FSC_OK && save->chain) {
        status = filter(save, &filtered, error);
    }
    if (status == FSC_OK) {
        save_options options = {.chain_json = save->json.bytes};
        status = save_numbered(save->folder, os_path_is_standard(stem) ? "input" : stem,
                               save->chain ? &filtered : &save->source->frame, &options,
                               &save->path, error);
    }
    fsc_frame_destroy(&filtered);
    free(stem);
    return status;
}

fsc_status saver_save(image_saver *self, picture *source, const fsc_chain *chain,
                      const char *chain_name, const char *devices, fsc_error *error)
{
    save_job *save = calloc(1, sizeof *save);
    if (!save) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    save->job.run = run_save;
    save->folder = self->folder;
    picture_hold(&save->source, source);
    fsc_status status = FSC_OK;
    if (chain) {
        snprintf(save->devices, sizeof save->devices, "%s", devices);
        status = chains_assign(&save->chain, chain, error);
        if (status == FSC_OK) {
            status = fsc_config_format(chain_name, chain, &save->json, error);
        }
    }
    if (status == FSC_OK) {
        worker_submit(self->writer, &save->job);
    } else {
        destroy_job(save);
    }
    return status;
}

void saver_report_failure(image_saver *self, const fsc_error *cause)
{
    self->failures++;
    messages_problem(self->notices, PROBLEM_SAVE,
                     NULL); /* so that the same words are printed again */
    messages_problem(self->notices, PROBLEM_SAVE, cause->message);
}

static void report(image_saver *self, worker_job *job)
{
    save_job *save = (save_job *)job;
    if (job->status == FSC_OK) {
        if (os_is_terminal(stdout)) {
            os_text_make_printable(save->path); /* a script that reads a pipe needs it exact */
        }
        messages_problem(self->notices, PROBLEM_SAVE, NULL);
        printf("%s\n", save->path);
        fflush(stdout);
        messages_notice(self->notices, NOTICE_HINT, "Saved %s", save->path);
    } else {
        saver_report_failure(self, &job->error);
    }
    destroy_job(save);
}

void saver_update(image_saver *self)
{
    for (worker_job *job; (job = worker_collect(self->writer));) {
        report(self, job);
    }
}

int saver_finish(image_saver *self)
{
    for (worker_job *job; (job = worker_wait(self->writer));) {
        report(self, job);
    }
    return self->failures;
}

fsc_status saver_create(const char *folder, worker_wake wake, notice_set *notices,
                        image_saver **result, fsc_error *error)
{
    image_saver *self = calloc(1, sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    self->folder = folder;
    self->notices = notices;
    *result = self;
    return worker_create(wake, &self->writer, error);
}

void saver_destroy(image_saver *self)
{
    if (!self) {
        return;
    }
    saver_finish(self);
    worker_destroy(self->writer);
    free(self);
}
