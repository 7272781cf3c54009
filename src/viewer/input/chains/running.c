#include "viewer/input/chains/running.h"

#include "io/export/export.h"
#include "io/files/file.h"
#include "viewer/common/text.h"
#include "viewer/input/chains/naming.h"
#include "viewer/input/chains/request.h"
#include "viewer/input/playing.h"

#include <stdlib.h>
#include <string.h>

static fsc_status make_text(const workbench *bench, export_form form, char **text, fsc_error *error)
{
    child_request request = request_for_chain(bench);
    char stem[CHAIN_NAME_SIZE];
    naming_file_stem(bench, stem);
    text_append(stem, sizeof stem, "/");
    request.files.input = request_source_file(bench);
    request.files.output = stem;
    const fsc_status status = request_need_chain(bench, error);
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
    return write_export(bench, EXPORT_PYTHON, path, error);
}

static fsc_status write_opencv(workbench *bench, const char *path, fsc_error *error)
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
        [EXPORT_PYTHON] = {ASK_SAVE_NAME, "Export as Python", .extension = "py",
                           .answer = write_python},
        [EXPORT_OPENCV] = {ASK_SAVE_NAME, "Export as OpenCV", .extension = "py",
                           .answer = write_opencv},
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
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the files being saved would spoil the times");
    }
    playing_stop(bench); /* it would compete for the device */
    child_request request = request_for_chain(bench);
    request.input = bench->source;
    request.files.input = bench->source->page <= 1 ? request_source_file(bench) : NULL;
    bench->panel = true;
    const fsc_status status = request_need_inputs(bench, &request, error);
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
