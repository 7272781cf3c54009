#include "cli/sweep/job.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/common/further_inputs.h"
#include "io/files/file.h"
#include "io/save.h"
#include "platform/files/path.h"
#include "platform/terminal.h"

enum { USUAL_CELL = 480, SMALLEST_CELL = 16 };

static fsc_status check_output(const invocation *call, const sweep_job *job, fsc_error *error)
{
    if (!job->output) {
        return job->truth ? FSC_OK
                          : fsc_fail(error, FSC_ERROR_CONFIG,
                                     "sweep needs -o SHEET.png, --truth MASK or both");
    }
    if (job->truth && os_path_is_standard(job->output)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--truth prints the best chain, so -o must name a file");
    }
    if (file_would_replace(job->output, call->arguments.operands[0]) ||
        file_would_replace(job->output, job->truth)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s is an input, which an output never replaces",
                        job->output);
    }
    if (further_inputs_check_output(call, job->output, error) != FSC_OK) {
        return error->status;
    }
    if (os_path_is_standard(job->output) && os_is_terminal(stdout)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "standard output is a terminal; redirect it, or give -o FILE");
    }
    return save_check(job->output, NULL, error);
}

static fsc_status read_crop(const char *text, long long crop[4], fsc_error *error)
{
    if (text && !(arguments_match(text, "x++", crop) && crop[0] > 0 && crop[1] > 0)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--crop must be WxH+X+Y, as in 320x240+100+50, not \"%s\"", text);
    }
    return FSC_OK;
}

static fsc_status read_options(const invocation *call, sweep_job *job, fsc_error *error)
{
    const arguments *given = &call->arguments;
    job->output = arguments_text(given, "output");
    job->truth = arguments_text(given, "truth");
    job->cell = USUAL_CELL;
    if (!arguments_has(given, "vary")) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "sweep needs a parameter to vary, as in --vary gaussian.sigma=1,2,4");
    }
    if (arguments_has(given, "labels") && !job->truth) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--labels describes the mask of --truth MASK");
    }
    if (chain_source_load(&call->chain_request, &job->chains, error) ||
        check_output(call, job, error) ||
        arguments_integer(given, "cell", SMALLEST_CELL, FSC_MAX_SIDE, &job->cell, error) ||
        read_crop(arguments_text(given, "crop"), job->crop, error)) {
        return error->status;
    }
    return sweep_grid_read(given, chain_source_chain(&job->chains), &job->grid, error);
}

static fsc_status read_mask(const image *mask, bool labels, sweep_job *job, fsc_error *error)
{
    if (sweep_score_prepare(mask, labels, &job->wanted, error) != FSC_OK) {
        return error->status;
    }
    if (job->wanted.marked == 0) {
        return fsc_fail(error, FSC_ERROR_IO,
                        "%s: the mask marks no pixel; paint what should be found in white",
                        job->truth);
    }
    /* Soft edges leave far fewer than this. */
    if (job->wanted.faint > job->wanted.marked / 2) {
        command_note("%s: only pixels over half as bright as the brightest count; if it numbers "
                     "its objects, give --labels",
                     job->truth);
    }
    job->scores = calloc((size_t)job->grid.count, sizeof *job->scores);
    return job->scores ? FSC_OK : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the sweep");
}

static fsc_status load_mask(const invocation *call, sweep_job *job, fsc_error *error)
{
    invocation without_white = *call;
    without_white.white = 0;
    image mask = {0};
    fsc_status status = command_load_image(&without_white, job->truth, &mask, error);
    if (status == FSC_OK) {
        status = read_mask(&mask, arguments_has(&call->arguments, "labels"), job, error);
    }
    image_destroy(&mask);
    return status;
}

/* Refuses a result that --crop or the mask does not fit. */
static fsc_status check_fit(const sweep_job *job, int width, int height, fsc_error *error)
{
    const long long *crop = job->crop;
    if (crop[0] > width - crop[2] || crop[1] > height - crop[3]) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--crop reaches outside the result, which is %dx%d", width, height);
    }
    if (job->truth && (width != job->wanted.width || height != job->wanted.height)) {
        return fsc_fail(error, FSC_ERROR_IO, "%s: the mask is %dx%d, but the result is %dx%d",
                        job->truth, job->wanted.width, job->wanted.height, width, height);
    }
    return FSC_OK;
}

fsc_status sweep_job_choose(sweep_job *job, int setting, fsc_error *error)
{
    const fsc_result *result = &job->runner.result;
    const fsc_status status = sweep_runner_choose(&job->runner, &job->grid, setting, error);
    return status == FSC_OK ? check_fit(job, result->width, result->height, error) : status;
}

/* Fails only if no setting gives a result that fits. */
static fsc_status find_largest_result(sweep_job *job, fsc_error *error)
{
    const fsc_result *result = &job->runner.result;
    for (int setting = 0; setting < job->grid.count; setting++) {
        if (sweep_job_choose(job, setting, error) == FSC_OK &&
            result->width * result->height > job->width * job->height) {
            job->width = result->width;
            job->height = result->height;
        }
    }
    return job->width > 0 ? FSC_OK : error->status;
}

static fsc_status create_sheet(sweep_job *job, fsc_error *error)
{
    const long long *crop = job->crop;
    const fsc_status status = sweep_sheet_create(&job->grid, crop[0] ? (int)crop[0] : job->width,
                                                 crop[0] ? (int)crop[1] : job->height, job->cell,
                                                 job->truth, &job->sheet, error);
    return status == FSC_OK ? save_check_size(job->output, NULL, &job->sheet.canvas, error)
                            : status;
}

fsc_status sweep_job_prepare(const invocation *call, sweep_job *job, fsc_error *error)
{
    const bool failed = read_options(call, job, error) ||
                        (job->output && file_check_writable(job->output, error)) ||
                        sweep_runner_load(call, &job->grid, &job->runner, error) ||
                        (job->truth && load_mask(call, job, error)) ||
                        find_largest_result(job, error) ||
                        (job->output && create_sheet(job, error)) ||
                        sweep_runner_try(call, &job->runner, &job->grid, error) ||
                        sweep_runner_open(call, &job->runner, &job->grid, error);
    return failed ? error->status : FSC_OK;
}

void sweep_job_destroy(sweep_job *job)
{
    free(job->scores);
    sweep_sheet_destroy(&job->sheet);
    free(job->wanted.marks);
    sweep_runner_destroy(&job->runner);
    sweep_grid_destroy(&job->grid);
    chain_source_destroy(&job->chains);
}
