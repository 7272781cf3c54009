#include "viewer/input/chains/applying.h"

#include "platform/files/folder.h"
#include "platform/files/path.h"
#include "viewer/input/chains/naming.h"
#include "viewer/input/chains/request.h"

#include <stdio.h>
#include <stdlib.h>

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

static fsc_status check_can_start(const workbench *bench, fsc_error *error)
{
    if (bench->folder_job.command.is_running) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "a folder or a video is still being saved");
    }
    const child_request request = request_for_chain(bench);
    const fsc_status status = request_need_inputs(bench, &request, error);
    return status == FSC_OK ? need_usual_units(&request, error) : status;
}

static fsc_status start(workbench *bench, const folder_choices *choices, fsc_error *error)
{
    bench->panel = true;
    if (bench->benchmark.command.is_running) {
        benchmark_job_destroy(&bench->benchmark);
    }
    return folder_job_start(&bench->folder_job, choices, request_for_chain(bench), error);
}

/* The results go in a subfolder that is named after the chain. */
static void offer_folders(workbench *bench)
{
    folder_choices *choices = &bench->folder_choices;
    if (!choices->input_is_chosen) {
        char *beside =
            request_source_file(bench) ? os_path_folder(request_source_file(bench)) : NULL;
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

void applying_take_folder(workbench *bench, bool is_output)
{
    folder_choices *choices = &bench->folder_choices;
    *(is_output ? &choices->output_is_chosen : &choices->input_is_chosen) = true;
    offer_folders(bench);
}

static fsc_status take_input(workbench *bench, const char *path, fsc_error *error)
{
    (void)error;
    snprintf(bench->folder_choices.input, FOLDER_PATH_SIZE, "%s", path);
    applying_take_folder(bench, false);
    return FSC_OK;
}

static fsc_status take_output(workbench *bench, const char *path, fsc_error *error)
{
    (void)error;
    snprintf(bench->folder_choices.output, FOLDER_PATH_SIZE, "%s", path);
    applying_take_folder(bench, true);
    return FSC_OK;
}

void applying_ask_for_folder(workbench *bench, bool is_output)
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

fsc_status applying_to_folder(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const folder_choices *choices = &bench->folder_choices;
    if (check_can_start(bench, error) != FSC_OK) {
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
    return start(bench, choices, error);
}

bool applying_has_video(const workbench *bench)
{
    return !bench->video && bench->source && bench->source->is_video && request_source_file(bench);
}

static fsc_status check_video(const workbench *bench, fsc_error *error)
{
    return applying_has_video(bench)
               ? check_can_start(bench, error)
               : fsc_fail(error, FSC_ERROR_ARGUMENT, "only a video file can be saved as a video");
}

fsc_status applying_save_video_under(workbench *bench, const char *path, fsc_error *error)
{
    if (check_video(bench, error) != FSC_OK) {
        return error->status;
    }
    folder_choices choices = {.replaces = true};
    snprintf(choices.input, sizeof choices.input, "%s", request_source_file(bench));
    snprintf(choices.output, sizeof choices.output, "%s", path);
    return start(bench, &choices, error);
}

static bool is_video_name(const char *name)
{
    return save_is_video(name, NULL);
}

fsc_status applying_save_video(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    if (check_video(bench, error) != FSC_OK) {
        return error->status;
    }
    char chain[CHAIN_NAME_SIZE];
    naming_file_stem(bench, chain);
    char *stem = os_path_stem(bench->source->name);
    char *name = stem ? os_path_format("%.120s-%.64s.mp4", stem, chain) : NULL;
    const file_request request = {
        ASK_SAVE_NAME,      "Save the video as",     .name = name,
        .extension = "mp4", .wanted = is_video_name, .answer = applying_save_video_under};
    bench->dialog = DIALOG_NONE;
    const fsc_status status = workbench_ask_file(bench, &request, error);
    free(name);
    free(stem);
    return status;
}

fsc_status applying_stop(workbench *bench, int unused, fsc_error *error)
{
    (void)unused, (void)error;
    if (bench->folder_job.command.is_running) {
        child_command_stop(&bench->folder_job.command);
    } else {
        folder_job_destroy(&bench->folder_job);
    }
    return FSC_OK;
}

bool applying_has_job(const workbench *bench)
{
    return bench->folder_job.output != NULL;
}
