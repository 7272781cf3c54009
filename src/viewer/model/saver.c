#include "viewer/model/saver.h"

#include "io/save.h"
#include "platform/files/path.h"
#include "platform/terminal.h"
#include "platform/text.h"
#include "viewer/display/values.h"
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

static fsc_status filter_on(const char *devices, const save_job *save, const fsc_run_options *run,
                            fsc_frame *filtered, fsc_error *error)
{
    fsc_context_options options = {.size = sizeof options, .devices = devices};
    fsc_context *context = NULL;
    fsc_status status = fsc_context_create(&options, &context, error);
    if (status == FSC_OK) {
        status = fsc_run(context, save->chain, &save->source->frame, filtered, run, error);
    }
    fsc_context_destroy(context);
    return status;
}

/* The first format of this build that holds the values. PNG leads, since it keeps the chain. */
static const char *choose_format(const value_summary *values)
{
    static const char *const usual[] = {"png", "tif", "npy", NULL};
    static const char *const for_linear_light[] = {"exr", "tif", "npy", NULL};
    const char *const *format = values->units.linear ? for_linear_light : usual;
    while (format[1] &&
           !save_holds("", &(save_options){.format = *format}, values_sample(values))) {
        format++;
    }
    return *format;
}

/* Gives the result at its own depth, and sets the options that save it so. */
static fsc_status filter(const save_job *save, fsc_frame *filtered, save_options *options,
                         fsc_error *error)
{
    const picture *source = save->source;
    fsc_run_options run = {.size = sizeof run, .source_units = source->values.units};
    value_summary values;
    fsc_status status =
        values_after(save->chain, 0, 0, &source->frame, &source->values.units, &values, error);
    if (status != FSC_OK) {
        return status;
    }
    if (values_sample(&values) == FSC_SAMPLE_U8) {
        values = values_describe(FSC_FORMAT_RGBA8, NULL);
        run.destination_range = values.units.range;
    } else {
        options->format = choose_format(&values);
        options->depth = SAVE_DEPTH_FRAME;
        options->units = values.units;
    }
    status = fsc_frame_create_as(NULL, source->frame.width, source->frame.height, values.format,
                                 FSC_MEMORY_HOST, filtered, error);
    /* The CPU gives the same bytes, so a GPU that is full or lost costs only time. */
    if (status == FSC_OK && filter_on(save->devices, save, &run, filtered, error) != FSC_OK) {
        status = filter_on("cpu", save, &run, filtered, error);
    }
    return status;
}

/* The caller frees it. NULL if there is no memory. */
static char *make_stem(const picture *source)
{
    char *stem = os_path_stem(source->name);
    if (!stem) {
        return NULL;
    }
    const char *name = os_path_is_standard(stem) ? "input" : stem;
    char *whole = source->page_count > 1 ? os_path_format("%s-page%d", name, source->page)
                                         : os_path_format("%s", name);
    free(stem);
    return whole;
}

static fsc_status run_save(worker_job *job, fsc_error *error)
{
    save_job *save = (save_job *)job;
    fsc_frame filtered = {0};
    save_options options = {.chain_json = save->json.bytes,
                            .as_stored = save->source->as_stored,
                            .resolution = save->source->resolution};
    char *stem = make_stem(save->source);
    fsc_status status = stem ? FSC_OK : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    if (status == FSC_OK && save->chain) {
        status = filter(save, &filtered, &options, error);
    }
    if (status == FSC_OK) {
        status = save_numbered(save->folder, stem, save->chain ? &filtered : &save->source->frame,
                               &options, &save->path, error);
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
