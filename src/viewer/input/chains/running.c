#include "viewer/input/chains/running.h"

#include "io/export/export.h"
#include "io/files/file.h"
#include "platform/files/folder.h"
#include "platform/files/path.h"
#include "viewer/common/text.h"
#include "viewer/input/chains/naming.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NULL if another process could not read the picture on show from a file. */
static const char *source_file(const workbench *bench)
{
    const char *path = bench->browser ? browser_path(bench->browser) : NULL;
    return path && !file_is_stream(path) ? path : NULL;
}

static child_request describe_chain(const workbench *bench)
{
    const load_options *loading = &bench->inputs.load.reader.options;
    child_request request = {.name = workbench_entry(bench)->name,
                             .chain = workbench_chain(bench),
                             .files = {.as_stored = loading->as_stored, .white = loading->white},
                             .devices = bench->devices,
                             .time_limit = bench->time_limit};
    const input_list *list = &bench->inputs;
    for (int i = 0; fsc_chain_input_name(request.chain, i); i++) {
        const int open =
            named_picture_find(list->inputs, list->count, fsc_chain_input_name(request.chain, i));
        const char *path = open < 0 ? NULL : list->files[open].path;
        request.further[i] = open < 0 ? NULL : list->inputs[open].picture;
        request.files.further[i] = path && !file_is_stream(path) ? path : NULL;
    }
    return request;
}

static fsc_status need_chain(const workbench *bench, fsc_error *error)
{
    return workbench_entry(bench)->is_placeholder
               ? fsc_fail(error, FSC_ERROR_CONFIG, "this chain could not be read")
               : FSC_OK;
}

static fsc_status need_inputs(const workbench *bench, const child_request *request,
                              fsc_error *error)
{
    for (int i = 0; fsc_chain_input_name(request->chain, i); i++) {
        if (!request->further[i]) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "the chain reads \"%s\", which is not open",
                            fsc_chain_input_name(request->chain, i));
        }
    }
    return need_chain(bench, error);
}

/* A kept picture reaches the other process in a file that states no units. */
static fsc_status need_usual_units(const child_request *request, fsc_error *error)
{
    for (int i = 0; i < FSC_MAX_INPUTS && request->further[i]; i++) {
        const value_summary *values = &request->further[i]->values;
        const fsc_range usual = request->files.white > 0
                                    ? (fsc_range){0, request->files.white}
                                    : values_describe(values->format, NULL).units.range;
        if (!request->files.further[i] && (!range_equal(values->units.range, usual) ||
                                           values->units.linear || values->units.has_no_data)) {
            return fsc_fail(
                error, FSC_ERROR_UNSUPPORTED,
                "\"%s\" has units that only its own file keeps; open that as the second image",
                fsc_chain_input_name(request->chain, i));
        }
    }
    return FSC_OK;
}

static fsc_status make_text(const workbench *bench, export_form form, char **text, fsc_error *error)
{
    child_request request = describe_chain(bench);
    char stem[CHAIN_NAME_SIZE];
    naming_file_stem(bench, stem);
    text_append(stem, sizeof stem, "/");
    request.files.input = source_file(bench);
    request.files.output = stem;
    const fsc_status status = need_chain(bench, error);
    return status == FSC_OK
               ? export_chain(form, request.name, request.chain, &request.files, text, error)
               : status;
}

static fsc_status write_export(workbench *bench, export_form form, const char *path,
                               fsc_error *error)
{
    if (file_would_replace(path, bench->user_config.path) ||
        file_would_replace(path, bench->given_config.path)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "%s is the config in use, whose other chains would be lost", path);
    }
    char *text = NULL;
    fsc_status status = make_text(bench, form, &text, error);
    if (status == FSC_OK) {
        status = file_write(path, text, strlen(text), error);
    }
    if (status == FSC_OK) {
        messages_notice(&bench->notices, NOTICE_HINT, "Exported to %s", path);
        messages_print("exported the chain to %s", path);
    }
    free(text);
    return status;
}

static fsc_status write_python(workbench *bench, const char *path, fsc_error *error)
{
    return write_export(bench, EXPORT_OPENCV, path, error);
}

static fsc_status write_json(workbench *bench, const char *path, fsc_error *error)
{
    return write_export(bench, EXPORT_JSON, path, error);
}

static fsc_status ask_where(workbench *bench, export_form form, fsc_error *error)
{
    static const file_request requests[] = {
        [EXPORT_OPENCV] = {ASK_SAVE_NAME, "Export as Python", .extension = "py",
                           .answer = write_python},
        [EXPORT_JSON] = {ASK_SAVE_NAME, "Export as JSON", .extension = "json",
                         .answer = write_json},
    };
    file_request request = requests[form];
    char name[CHAIN_NAME_SIZE];
    naming_file_stem(bench, name);
    text_append(name, sizeof name, ".%s", request.extension);
    request.name = name;
    return workbench_ask_file(bench, &request, error);
}

/* The text is made first, so that no name is asked for a chain that has no such form. */
fsc_status running_export(workbench *bench, int form, fsc_error *error)
{
    char *text = NULL;
    fsc_status status = make_text(bench, (export_form)form, &text, error);
    if (status == FSC_OK) {
        status = form == EXPORT_COMMAND ? workbench_copy_text(bench, text, error)
                                        : ask_where(bench, (export_form)form, error);
    }
    if (status == FSC_OK && form == EXPORT_COMMAND) {
        messages_notice(&bench->notices, NOTICE_HINT, "Copied: %s", text);
    }
    free(text);
    return status;
}

fsc_status running_benchmark(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    if (!bench->source) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no picture yet");
    }
    if (bench->folder_job.command.is_running) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the run on a folder would spoil the times");
    }
    child_request request = describe_chain(bench);
    request.input = bench->source;
    request.files.input = bench->source->page <= 1 ? source_file(bench) : NULL;
    bench->panel = true;
    const fsc_status status = need_inputs(bench, &request, error);
    return status == FSC_OK ? benchmark_job_start(&bench->benchmark, &request, error) : status;
}

fsc_status running_close_benchmark(workbench *bench, int unused, fsc_error *error)
{
    (void)unused, (void)error;
    benchmark_job_destroy(&bench->benchmark);
    return FSC_OK;
}

bool running_has_benchmark(const workbench *bench)
{
    return bench->benchmark.chain != NULL;
}

/* The results go in a subfolder that is named after the chain. */
static void offer_folders(workbench *bench)
{
    folder_choices *choices = &bench->folder_choices;
    if (!choices->input_is_chosen) {
        char *beside = source_file(bench) ? os_path_folder(source_file(bench)) : NULL;
        char *whole = beside ? os_folder_locate(beside) : NULL;
        snprintf(choices->input, sizeof choices->input, "%s", whole ? whole : "");
        free(whole);
        free(beside);
    }
    if (!choices->output_is_chosen) {
        char stem[CHAIN_NAME_SIZE];
        naming_file_stem(bench, stem);
        char *output = choices->input[0] ? os_path_join(choices->input, stem) : NULL;
        snprintf(choices->output, sizeof choices->output, "%s", output ? output : "");
        free(output);
    }
}

void running_take_folder(workbench *bench, bool is_output)
{
    folder_choices *choices = &bench->folder_choices;
    *(is_output ? &choices->output_is_chosen : &choices->input_is_chosen) = true;
    offer_folders(bench);
}

static fsc_status take_input(workbench *bench, const char *path, fsc_error *error)
{
    (void)error;
    snprintf(bench->folder_choices.input, FOLDER_PATH_SIZE, "%s", path);
    running_take_folder(bench, false);
    return FSC_OK;
}

static fsc_status take_output(workbench *bench, const char *path, fsc_error *error)
{
    (void)error;
    snprintf(bench->folder_choices.output, FOLDER_PATH_SIZE, "%s", path);
    running_take_folder(bench, true);
    return FSC_OK;
}

void running_ask_for_folder(workbench *bench, bool is_output)
{
    const folder_choices *choices = &bench->folder_choices;
    const file_request request = {
        ASK_FOLDER, is_output ? "The folder for the results" : "The folder of images",
        .folder = is_output && folder_exists(choices->output) ? choices->output : choices->input,
        .answer = is_output ? take_output : take_input};
    fsc_error error;
    if (workbench_ask_file(bench, &request, &error) != FSC_OK) {
        messages_notice(&bench->notices, NOTICE_WARNING, "%s", error.message);
    }
}

fsc_status running_apply_folder(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const folder_choices *choices = &bench->folder_choices;
    const child_request request = describe_chain(bench);
    if (bench->folder_job.command.is_running) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "a run on a folder is under way");
    }
    if (need_inputs(bench, &request, error) || need_usual_units(&request, error)) {
        return error->status;
    }
    if (bench->dialog != DIALOG_APPLY) {
        offer_folders(bench);
    }
    if (!workbench_confirm(bench, DIALOG_APPLY, "apply the chain to the images in \"%s\"",
                           choices->input)) {
        return FSC_OK;
    }
    if (!folder_exists(choices->input) || !choices->output[0]) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "choose a folder of images, and one for the results");
    }
    bench->panel = true;
    if (bench->benchmark.command.is_running) {
        benchmark_job_destroy(&bench->benchmark);
    }
    return folder_job_start(&bench->folder_job, choices, request, error);
}

fsc_status running_stop_folder(workbench *bench, int unused, fsc_error *error)
{
    (void)unused, (void)error;
    if (bench->folder_job.command.is_running) {
        child_command_stop(&bench->folder_job.command);
    } else {
        folder_job_destroy(&bench->folder_job);
    }
    return FSC_OK;
}

bool running_has_folder_job(const workbench *bench)
{
    return bench->folder_job.output != NULL;
}
