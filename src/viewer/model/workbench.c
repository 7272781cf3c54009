#include "viewer/model/workbench.h"

#include "io/files/folder.h"
#include "platform/clock.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_OBJECT_SIDE = 12 }; /* in window pixels */

void workbench_select(workbench *bench, int stage)
{
    int length = fsc_chain_length(workbench_chain(bench));
    if (stage >= length) {
        stage = length - 1;
    }
    if (stage < 0) {
        stage = 0;
    }
    const fsc_filter *filter = fsc_chain_filter(workbench_chain(bench), stage);
    if (stage != bench->stage || !filter || bench->parameter >= filter->parameter_count) {
        bench->parameter = 0;
    }
    if (bench->tool == TOOL_STAGE && (stage != bench->stage || !tools_find(filter))) {
        bench->tool = TOOL_NONE;
    }
    bench->stage = stage;
    if (bench->viewed_stage >= length) {
        bench->viewed_stage = WHOLE_CHAIN;
    }
}

void workbench_end_edit(workbench *bench)
{
    fsc_error error;
    if (history_record(&workbench_entry(bench)->history, &error) != FSC_OK) {
        messages_notice(&bench->notices, NOTICE_WARNING, "%s", error.message);
    }
    workbench_select(bench, bench->stage);
}

void workbench_choose_chain(workbench *bench, int index)
{
    workbench_end_edit(bench);
    bench->chains.current = index;
    bench->chain_is_chosen = true;
    messages_problem(&bench->notices, PROBLEM_CHAIN, workbench_entry(bench)->unavailable);
    bench->stage = bench->parameter = 0;
    bench->viewed_stage = WHOLE_CHAIN;
    bench->enabled_before = 0;
    bench->tool = bench->tool == TOOL_STAGE ? TOOL_NONE : bench->tool;
}

fsc_status workbench_add_stage(workbench *bench, const char *filter, fsc_error *error)
{
    int position = fsc_chain_length(workbench_chain(bench));
    fsc_status status = fsc_chain_insert_with(workbench_filter_set(bench), workbench_chain(bench),
                                              position, filter, error);
    if (status == FSC_OK) {
        bench->viewed_stage = WHOLE_CHAIN;
        workbench_select(bench, position);
    }
    return status;
}

void workbench_choose_object(workbench *bench, int row)
{
    view_area area;
    finder_select_row(&bench->objects, row);
    if (finder_selected_area(&bench->objects, &area)) {
        view_reveal(&bench->view, area, LEAST_OBJECT_SIDE);
    }
}

fsc_status workbench_copy_text(workbench *bench, const char *text, fsc_error *error)
{
    free(bench->text_to_copy);
    bench->text_to_copy = strdup(text);
    return bench->text_to_copy ? FSC_OK : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
}

static fsc_status watch_config(watched_config *config, const char *path, fsc_error *error)
{
    char *copy = path ? strdup(path) : NULL;
    if (path && !copy) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    free(config->path);
    *config = (watched_config){.path = copy, .watch.loaded = os_stamp_for_reading(copy)};
    return FSC_OK;
}

static fsc_status take_config(workbench *bench, const chain_source *source, fsc_error *error)
{
    fsc_status status = keymap_load(&bench->keymap, bench->keymap.commands, source->config, error);
    if (status == FSC_OK) {
        status = chain_list_merge(&bench->chains, source, &bench->notices, error);
    }
    if (status == FSC_OK) {
        bench->interface_scale = fsc_config_setting(source->config, "window.scale", 0);
        messages_problem(&bench->notices, PROBLEM_CHAIN, workbench_entry(bench)->unavailable);
    }
    return status;
}

/* Loads the files again. With `choose`, goes to the given file's first chain. */
static fsc_status reload(workbench *bench, const char *given_path, bool choose, fsc_error *error)
{
    chain_request request = {.config_path = given_path,
                             .filters = bench->chains.filter_files,
                             .browse = true,
                             .only_lists = true};
    chain_source source = {0};
    fsc_status status = chain_source_load(&request, &source, error);
    if (status == FSC_OK) {
        status = take_config(bench, &source, error);
    }
    if (status == FSC_OK && choose) {
        workbench_choose_chain(bench, source.selected);
    }
    workbench_end_edit(bench);
    chain_source_destroy(&source);
    return status;
}

static bool is_never_saved(const chain_source *source, int index)
{
    const char *given = source->request.config_path;
    if (source->request.spec_count > 0 && index == source->selected) {
        return true;
    }
    return given && !source->config_is_json &&
           strcmp(fsc_config_chain_source(source->config, index), given) == 0;
}

fsc_status workbench_open(workbench *bench, const chain_source *source, const key_command *commands,
                          fsc_error *error)
{
    bench->keymap.commands = commands;
    bench->devices = "cpu";
    bench->filters.chains = &bench->chains;
    bench->filters.notices = &bench->notices;
    bench->chain_is_chosen =
        source->request.spec_count > 0 || source->request.chain_name || source->request.config_path;
    bench->viewed_stage = WHOLE_CHAIN;
    bench->pointer = (view_point){-1, -1};
    bench->drawn_frames[SIDE_ORIGINAL] = bench->drawn_frames[SIDE_RESULT] = FRAME_NONE;
    bench->wipe = 0.5;
    bench->gain = 4;
    bench->grid = bench->strip = true;
    bench->panel = fsc_config_setting(source->config, "window.panel", 1) != 0;
    bench->fullscreen = fsc_config_setting(source->config, "window.fullscreen", 0) != 0;
    bench->continuous = fsc_config_setting(source->config, "continuous", 0) != 0;
    bench->display = display_create();
    bench->view.shape = (view_point){1, 1};
    view_fit(&bench->view);

    fsc_status status = take_config(bench, source, error);
    if (status == FSC_OK) {
        status = watch_config(&bench->user_config, source->user_path, error);
    }
    if (status == FSC_OK && source->config_is_json) {
        status = watch_config(&bench->given_config, source->config_path, error);
    }
    for (int i = 0; status == FSC_OK && i < bench->chains.count; i++) {
        bench->chains.entries[i]->never_saved = is_never_saved(source, i);
    }
    return status;
}

fsc_status workbench_check_saves(workbench *bench, fsc_error *error)
{
    int failures = saver_finish(bench->saver);
    if (failures > 0) {
        return fsc_fail(error, FSC_ERROR_IO, "%d %s not saved", failures,
                        failures == 1 ? "screenshot was" : "screenshots were");
    }
    for (int i = 0; i < bench->chains.count; i++) {
        if (bench->chains.entries[i]->save_failed) {
            return fsc_fail(error, FSC_ERROR_IO, "the chain \"%s\" was not saved",
                            bench->chains.entries[i]->name);
        }
    }
    return FSC_OK;
}

void workbench_print_unsaved(const workbench *bench)
{
    for (int i = 0; i < bench->chains.count; i++) {
        chain_entry_print_edits(bench->chains.entries[i]);
    }
}

const chain_entry *workbench_printed_entry(const workbench *bench)
{
    return bench->prints_chain ? workbench_entry(bench) : NULL;
}

void workbench_close(workbench *bench)
{
    workbench_print_unsaved(bench);
    file_question_cancel(&bench->question);
    benchmark_job_destroy(&bench->benchmark);
    folder_job_destroy(&bench->folder_job);
    recovery_destroy(&bench->recovery);
    checker_destroy(&bench->checker);
    live_filters_destroy(&bench->filters);
    saver_destroy(bench->saver);
    finder_destroy(&bench->objects);
    input_list_destroy(&bench->inputs);
    playback_destroy(&bench->playback);
    video_close(bench->video);
    free(bench->camera_path);
    browser_destroy(bench->browser);
    picture_hold(&bench->source, NULL);
    chain_list_destroy(&bench->chains);
    path_list_destroy(&bench->recent);
    free(bench->text_to_copy);
    free(bench->user_config.path);
    free(bench->given_config.path);
}

static fsc_status drop_config(workbench *bench, const char *path, fsc_error *error)
{
    fsc_status status = reload(bench, path, true, error);
    if (status != FSC_OK) {
        return status;
    }
    messages_problem(&bench->notices, PROBLEM_CONFIG, NULL);
    return watch_config(&bench->given_config, path, error);
}

void workbench_drop(workbench *bench, const char *const *paths, int count)
{
    if (bench->question.state != QUESTION_NONE && bench->question.request.kind != ASK_SAVE_NAME) {
        workbench_answer_file(bench, paths[0]);
        return;
    }
    fsc_error error;
    const char **images = (const char **)calloc((size_t)count, sizeof *images);
    int image_count = 0;
    for (int i = 0; images && i < count; i++) {
        fsc_status status = FSC_OK;
        if (os_same_name(os_path_extension(paths[i]), "json")) {
            status = drop_config(bench, paths[i], &error);
        } else if (filter_files_has_extension(paths[i]) && !folder_exists(paths[i])) {
            status = workbench_open_filter(bench, paths[i], &error);
        } else {
            images[image_count++] = paths[i];
        }
        if (status != FSC_OK) {
            messages_notice(&bench->notices, NOTICE_WARNING, "%s", error.message);
        }
    }
    if (image_count > 0 &&
        workbench_open_images(bench, images, image_count, false, &error) != FSC_OK) {
        messages_notice(&bench->notices, NOTICE_WARNING, "%s", error.message);
    }
    free((void *)images);
}

static void update_objects(workbench *bench)
{
    frame_task task = {0};
    const bool wanted =
        workbench_shows_objects(bench) && workbench_result_task(bench, &task, NULL) == FSC_OK;
    finder_update(&bench->objects, wanted ? &task : NULL, bench->devices, &bench->notices);
    task_clear(&task);
}

void workbench_update(workbench *bench, bool ready)
{
    workbench_update_question(bench);
    workbench_update_source(bench, ready);
    workbench_update_inputs(bench);
    workbench_update_filters(bench);
    workbench_update_jobs(bench);
    update_objects(bench);
    saver_update(bench->saver);
    messages_expire(&bench->notices, os_clock_seconds());
}

static bool config_changed(watched_config *config)
{
    if (!os_watch_changed(&config->watch, config->path)) {
        return false;
    }
    config->watch.loaded = os_stamp_for_reading(config->path);
    return true;
}

void workbench_reload_configs(workbench *bench)
{
    fsc_error error;
    fsc_status status = reload(bench, bench->given_config.path, false, &error);
    messages_problem(&bench->notices, PROBLEM_CONFIG, status == FSC_OK ? NULL : error.message);
}

bool workbench_watch(workbench *bench)
{
    if (bench->browser) {
        browser_watch(bench->browser);
    }
    input_list_watch(&bench->inputs);
    bool user_changed = config_changed(&bench->user_config);
    if (!config_changed(&bench->given_config) && !user_changed) {
        return false;
    }
    workbench_reload_configs(bench);
    return true;
}
