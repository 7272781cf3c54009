#include "viewer/input/filing.h"

#include "io/common/chain_text.h"
#include "io/files/file.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"
#include "viewer/input/chains/applying.h"
#include "viewer/input/playing.h"
#include "viewer/model/files/clipboard.h"

#include <stdlib.h>
#include <string.h>

static bool holds_chain_or_filter(const char *name)
{
    return filter_files_has_extension(name) || os_same_name(os_path_extension(name), "json");
}

static bool can_be_opened(const char *name)
{
    return image_has_known_extension(name) || holds_chain_or_filter(name);
}

/* Unlike a drop, which adds to the list of images, this starts a new one. */
static fsc_status open_path(workbench *bench, const char *path, fsc_error *error)
{
    if (bench->browser && (folder_exists(path) || !holds_chain_or_filter(path))) {
        return workbench_open_images(bench, &path, 1, true, error);
    }
    workbench_drop(bench, &path, 1);
    return FSC_OK;
}

fsc_status filing_open(workbench *bench, int kind, fsc_error *error)
{
    const bool has_file = bench->browser && browser_path(bench->browser);
    char *last =
        !has_file && bench->recent.count > 0 ? os_path_folder(bench->recent.paths[0]) : NULL;
    const file_request request = {(request_kind)kind, kind == ASK_FILE ? "Open" : "Open a folder",
                                  .folder = last, .wanted = can_be_opened, .answer = open_path};
    const fsc_status status = workbench_ask_file(bench, &request, error);
    free(last);
    return status;
}

void filing_open_recent(workbench *bench, int index)
{
    fsc_error error;
    if (open_path(bench, bench->recent.paths[index], &error) != FSC_OK) {
        messages_notice(&bench->notices, NOTICE_WARNING, "%s", error.message);
    }
}

fsc_status filing_open_last(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const char *shown = bench->browser ? browser_path(bench->browser) : NULL;
    char *folder = shown ? os_path_folder(shown) : NULL;
    const char *last = NULL;
    for (size_t i = 0; i < bench->recent.count && !last; i++) {
        const char *path = bench->recent.paths[i];
        const bool is_open =
            folder && (file_would_replace(path, shown) || folder_is_same(path, folder));
        last = !is_open && file_exists(path) ? path : NULL;
    }
    free(folder);
    return last ? open_path(bench, last, error)
                : fsc_fail(error, FSC_ERROR_ARGUMENT, "no other file was opened lately");
}

fsc_status filing_forget_recent(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    return bench->recent.count > 0 ? recent_files_clear(&bench->recent, error) : FSC_OK;
}

fsc_status filing_describe_result(const workbench *bench, value_summary *values, fsc_error *error)
{
    frame_task task = {0};
    fsc_status status = workbench_result_task(bench, &task, error);
    if (status == FSC_OK) {
        status = task_describe(&task, values, error);
    }
    task_clear(&task);
    return status;
}

static fsc_status save_result(workbench *bench, const save_target *target, fsc_error *error)
{
    frame_task task = {0};
    fsc_status status = workbench_result_task(bench, &task, error);
    if (status == FSC_OK) {
        status = saver_save_result_to(bench->saver, &task, workbench_entry(bench)->name, target,
                                      bench->devices, error);
    }
    task_clear(&task);
    return status;
}

/* The name's own extension has the last word on the format. */
static fsc_status save_under(workbench *bench, const char *path, fsc_error *error)
{
    const save_target target = {path, bench->save_choice.depth, bench->save_choice.quality};
    return save_is_video(path, NULL) ? applying_save_video_under(bench, path, error)
                                     : save_result(bench, &target, error);
}

static bool can_be_written(const char *name)
{
    return save_format_name(os_path_extension(name)) != NULL;
}

static fsc_status ask_for_name(workbench *bench, fsc_error *error)
{
    char *stem = saver_make_stem(bench->source);
    char *name = stem ? os_path_format("%.120s-%.64s.%s", stem, workbench_entry(bench)->name,
                                       bench->save_choice.format)
                      : NULL;
    for (char *slash = name; slash && (slash = strchr(slash, '/'));) {
        *slash = '-';
    }
    const file_request request = {ASK_SAVE_NAME,
                                  "Save the result as",
                                  .name = name,
                                  .extension = bench->save_choice.format,
                                  .wanted = can_be_written,
                                  .answer = save_under};
    const fsc_status status = workbench_ask_file(bench, &request, error);
    free(name);
    free(stem);
    return status;
}

fsc_status filing_save_as(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    value_summary values;
    const fsc_status status = filing_describe_result(bench, &values, error);
    if (status != FSC_OK) {
        return status;
    }
    playing_stop(bench);
    const bool is_chosen = bench->dialog == DIALOG_SAVE;
    if (!is_chosen) { /* a depth that suited the last result must not cut this one down */
        bench->save_choice.depth = save_choice_depth_for(&values, &bench->source->values);
    }
    save_choice_settle(&bench->save_choice, &values);
    bench->dialog = is_chosen || !bench->has_panel ? DIALOG_NONE : DIALOG_SAVE;
    return bench->dialog == DIALOG_SAVE ? FSC_OK : ask_for_name(bench, error);
}

fsc_status filing_copy_result(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const fsc_status status = clipboard_check(error);
    return status == FSC_OK ? save_result(bench, &(save_target){.depth = DEPTH_8_COLOUR}, error)
                            : status;
}

fsc_status filing_copy_chain(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    char *spec = NULL;
    fsc_status status = chain_text_make(workbench_chain(bench), &spec, error);
    if (status == FSC_OK) {
        status = workbench_copy_text(bench, spec, error);
    }
    if (status == FSC_OK) {
        messages_notice(&bench->notices, NOTICE_HINT, "Copied the chain");
    }
    free(spec);
    return status;
}
