#include "viewer/model/saver.h"

#include "io/devices/cached_context.h"
#include "io/save.h"
#include "io/tables/object_table.h"
#include "platform/files/folder.h"
#include "platform/files/path.h"
#include "platform/terminal.h"
#include "platform/text.h"
#include "viewer/model/files/clipboard.h"

#include <filterscope/config.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct image_saver {
    const char *folder;
    bool lists_paths;
    notice_set *notices;
    worker *writer;
    int failures;
};

typedef enum save_place { TO_FREE_NAME, TO_PATH, TO_CLIPBOARD } save_place;

typedef struct save_job {
    worker_job job;
    save_place place;
    result_depth depth; /* these two are not for a free name */
    int quality;
    notes notes;
    const char *folder;
    frame_task task; /* with no chain, for a picture as it is */
    char devices[256];
    fsc_text json;
    fsc_frame filtered;
    fsc_objects *objects;
    object_order order;
    char *file; /* for their table, and else NULL */
    char *path;
} save_job;

static void clear_job(save_job *save)
{
    task_clear(&save->task);
    fsc_text_destroy(&save->json);
    free(save->file);
    free(save->path);
}

static fsc_status run_on(const char *devices, save_job *save, const prepared_run *run,
                         fsc_error *error)
{
    const fsc_chain *chain = save->task.chain;
    fsc_context *context = NULL;
    fsc_status status = cached_context_create(devices, 0, &context, error);
    if (status == FSC_OK && save->objects) {
        status = fsc_find_objects(context, chain, run->source, &run->options, NULL, save->objects,
                                  error);
    } else if (status == FSC_OK) {
        status = fsc_run(context, chain, run->source, &save->filtered, &run->options, error);
    }
    fsc_context_destroy(context);
    return status;
}

/* The CPU gives the same bytes, so a GPU that is full or lost costs only time. */
static fsc_status run_chain(save_job *save, const prepared_run *run, fsc_error *error)
{
    const fsc_status status = run_on(save->devices, save, run, error);
    return status == FSC_OK ? status : run_on("cpu", save, run, error);
}

/* Gives the result at the depth to save, and sets the options that save it so. */
static fsc_status filter(save_job *save, save_options *options, fsc_error *error)
{
    prepared_run run;
    task_prepare_run(&save->task, &run);
    fsc_result result = {.size = sizeof result};
    fsc_status status =
        fsc_describe_result(save->task.chain, run.source, &run.options, &result, error);
    if (status != FSC_OK) {
        return status;
    }
    const value_summary values = values_of_result(&result);
    if (save->place == TO_FREE_NAME) {
        save->depth = values_sample(&values) == FSC_SAMPLE_U8
                          ? DEPTH_8_COLOUR
                          : save_choice_depth_for(&values, &save->task.pictures.source->values);
        options->format = save_choice_format_for(&values);
    }
    const fsc_format format = save_choice_apply(save->depth, &values, options);
    run.options.destination_range = options->units.range;
    options->resolution = resolution_after(options->resolution, result.to_source);
    status = fsc_frame_create_as(NULL, result.width, result.height, format, FSC_MEMORY_HOST,
                                 &save->filtered, error);
    return status == FSC_OK ? run_chain(save, &run, error) : status;
}

char *saver_make_stem(const picture *source)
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

static fsc_status write_picture(save_job *save, const char *stem, fsc_error *error)
{
    const picture *source = save->task.pictures.source;
    save_options options = {.chain_json = save->json.bytes,
                            .quality = save->quality,
                            .as_stored = source->as_stored,
                            .resolution = source->resolution};
    fsc_status status = save->task.chain ? filter(save, &options, error) : FSC_OK;
    if (status == FSC_OK && save->place == TO_PATH) {
        status = save_image(save->path, &save->filtered, &options, &save->notes, error);
    } else if (status == FSC_OK && save->place == TO_CLIPBOARD) {
        status = clipboard_copy_picture(&save->filtered, &options, error);
    } else if (status == FSC_OK) {
        status =
            save_numbered(save->folder, stem, save->task.chain ? &save->filtered : &source->frame,
                          &options, &save->path, error);
    }
    fsc_frame_destroy(&save->filtered);
    return status;
}

/* An empty file claims a free name, and the table then takes its place. */
static fsc_status write_objects(save_job *save, const char *stem, fsc_error *error)
{
    prepared_run run;
    task_prepare_run(&save->task, &run);
    int *rows = NULL;
    fsc_status status = fsc_objects_create(&save->objects, error);
    if (status == FSC_OK) {
        status = run_chain(save, &run, error);
    }
    if (status == FSC_OK) {
        status = objects_sort(save->objects, save->order, &rows, error);
    }
    if (status == FSC_OK) {
        status = save_numbered_bytes(save->folder, stem, "csv", "", 0, &save->path, error);
    }
    const object_list list = {.file = save->file,
                              .page = (int)fmax(save->task.pictures.source->page, 1),
                              .objects = save->objects,
                              .order = rows};
    if (status == FSC_OK && (status = object_table_save(save->path, &list, error)) != FSC_OK) {
        remove(save->path);
    }
    free(rows);
    fsc_objects_destroy(save->objects);
    return status;
}

static fsc_status run_save(worker_job *job, fsc_error *error)
{
    save_job *save = (save_job *)job;
    char *stem = saver_make_stem(save->task.pictures.source);
    const fsc_status status = stem ? (save->file ? write_objects : write_picture)(save, stem, error)
                                   : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    free(stem);
    return status;
}

/* Queues a copy of `prepared` if `status` is FSC_OK. Either way it takes over what that holds. */
static fsc_status submit(image_saver *self, save_job *prepared, const char *devices,
                         fsc_status status, fsc_error *error)
{
    save_job *save = status == FSC_OK ? malloc(sizeof *save) : NULL;
    if (!save) {
        clear_job(prepared);
        return status == FSC_OK ? fsc_fail(error, FSC_ERROR_MEMORY, "out of memory") : status;
    }
    *save = *prepared;
    save->job.run = run_save;
    save->folder = self->folder;
    snprintf(save->devices, sizeof save->devices, "%s", devices);
    worker_submit(self->writer, &save->job);
    return FSC_OK;
}

fsc_status saver_save_picture(image_saver *self, picture *source, fsc_error *error)
{
    save_job save = {0};
    picture_hold(&save.task.pictures.source, source);
    return submit(self, &save, "", FSC_OK, error);
}

static fsc_status submit_result(image_saver *self, save_job *save, const frame_task *task,
                                const char *chain_name, const char *devices, fsc_error *error)
{
    fsc_status status = task_copy(&save->task, task, error);
    if (status == FSC_OK) {
        status = fsc_config_format(chain_name, task->chain, &save->json, error);
    }
    return submit(self, save, devices, status, error);
}

fsc_status saver_save_result(image_saver *self, const frame_task *task, const char *chain_name,
                             const char *devices, fsc_error *error)
{
    return submit_result(self, &(save_job){0}, task, chain_name, devices, error);
}

fsc_status saver_save_result_to(image_saver *self, const frame_task *task, const char *chain_name,
                                const save_target *target, const char *devices, fsc_error *error)
{
    save_job save = {.place = target->path ? TO_PATH : TO_CLIPBOARD,
                     .depth = target->depth,
                     .quality = target->quality};
    if (target->path && !(save.path = strdup(target->path))) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    return submit_result(self, &save, task, chain_name, devices, error);
}

fsc_status saver_save_objects(image_saver *self, const frame_task *task, const char *file,
                              object_order order, const char *devices, fsc_error *error)
{
    save_job save = {.order = order, .file = strdup(file)};
    const fsc_status status = save.file ? task_copy(&save.task, task, error)
                                        : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    return submit(self, &save, devices, status, error);
}

void saver_report_failure(image_saver *self, const fsc_error *cause)
{
    self->failures++;
    messages_problem(self->notices, PROBLEM_SAVE,
                     NULL); /* so that the same words are printed again */
    messages_problem(self->notices, PROBLEM_SAVE, cause->message);
}

static void report_saved(image_saver *self, save_job *save)
{
    char *whole = os_folder_locate(save->path); /* from a desktop, the current folder is unknown */
    if (os_is_terminal(stdout)) {
        os_text_make_printable(save->path); /* a script that reads a pipe needs it exact */
    }
    messages_problem(self->notices, PROBLEM_SAVE, NULL);
    if (self->lists_paths) {
        printf("%s\n", save->path);
        fflush(stdout);
    } else {
        messages_print("saved %s", save->path);
    }
    const bool noted = save->notes.text[0];
    messages_notice(self->notices, noted ? NOTICE_WARNING : NOTICE_HINT, "Saved %s%s%s",
                    whole ? whole : save->path, noted ? ": " : "", save->notes.text);
    free(whole);
}

static void report(image_saver *self, worker_job *job)
{
    save_job *save = (save_job *)job;
    const bool done = job->status == FSC_OK;
    if (save->place == TO_CLIPBOARD) {
        messages_notice(self->notices, done ? NOTICE_HINT : NOTICE_WARNING, "%s",
                        done ? "Copied the result" : job->error.message);
    } else if (done) {
        report_saved(self, save);
    } else {
        saver_report_failure(self, &job->error);
    }
    clear_job(save);
    free(save);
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

fsc_status saver_create(const char *folder, bool lists_paths, worker_wake wake, notice_set *notices,
                        image_saver **result, fsc_error *error)
{
    image_saver *self = calloc(1, sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    self->folder = folder;
    self->lists_paths = lists_paths;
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
