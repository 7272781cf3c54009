#include <stdio.h>
#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/common/further_inputs.h"
#include "cli/common/terminal.h"
#include "cli/sweep/display.h"
#include "cli/sweep/runner.h"
#include "cli/sweep/score.h"
#include "cli/sweep/sheet.h"
#include "io/files/file.h"
#include "io/save.h"
#include "platform/files/path.h"
#include "platform/terminal.h"

enum { USUAL_CELL = 480, SMALLEST_CELL = 16 };

typedef struct sweep {
    const char *output; /* either may be NULL */
    const char *truth;
    int cell;
    long long crop[4]; /* width, height, x and y; all 0 without --crop */
    chain_source chains;
    sweep_grid grid;
    int width; /* of the largest result */
    int height;
    sweep_truth wanted;
    sweep_runner runner;
    sweep_display display;
    fsc_range stretched; /* the display range, if a picture on the sheet needed it */
    sweep_sheet sheet;
    sweep_score *scores;
    int score_count;
} sweep;

static fsc_status check_output(const invocation *call, const sweep *job, fsc_error *error)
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

static fsc_status read_options(const invocation *call, sweep *job, fsc_error *error)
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

static fsc_status read_mask(const image *mask, bool labels, sweep *job, fsc_error *error)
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

static fsc_status load_mask(const invocation *call, sweep *job, fsc_error *error)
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
static fsc_status check_fit(const sweep *job, int width, int height, fsc_error *error)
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

static fsc_status choose(sweep *job, int setting, fsc_error *error)
{
    const fsc_result *result = &job->runner.result;
    const fsc_status status = sweep_runner_choose(&job->runner, &job->grid, setting, error);
    return status == FSC_OK ? check_fit(job, result->width, result->height, error) : status;
}

/* Fails only if no setting gives a result that fits. */
static fsc_status find_largest_result(sweep *job, fsc_error *error)
{
    const fsc_result *result = &job->runner.result;
    for (int setting = 0; setting < job->grid.count; setting++) {
        if (choose(job, setting, error) == FSC_OK &&
            result->width * result->height > job->width * job->height) {
            job->width = result->width;
            job->height = result->height;
        }
    }
    return job->width > 0 ? FSC_OK : error->status;
}

static fsc_status create_sheet(sweep *job, fsc_error *error)
{
    const long long *crop = job->crop;
    const fsc_status status = sweep_sheet_create(&job->grid, crop[0] ? (int)crop[0] : job->width,
                                                 crop[0] ? (int)crop[1] : job->height, job->cell,
                                                 job->truth, &job->sheet, error);
    return status == FSC_OK ? save_check_size(job->output, NULL, &job->sheet.canvas, error)
                            : status;
}

static fsc_status prepare(const invocation *call, sweep *job, fsc_error *error)
{
    const bool failed = read_options(call, job, error) ||
                        (job->output && file_check_writable(job->output, error)) ||
                        sweep_runner_load(call, &job->grid, &job->runner, error) ||
                        (job->truth && load_mask(call, job, error)) ||
                        find_largest_result(job, error) ||
                        (job->output && create_sheet(job, error)) ||
                        sweep_runner_try(call, &job->runner, &job->grid, error) ||
                        sweep_runner_open(call, &job->runner, error);
    return failed ? error->status : FSC_OK;
}

/* The whole image is filtered and then cut, so that a crop shows what `apply` would give. */
static fsc_status cut_shown(const sweep *job, const fsc_frame *frame, fsc_frame *shown,
                            fsc_error *error)
{
    const long long *crop = job->crop;
    *shown = *frame;
    return crop[0] == 0 ? FSC_OK
                        : fsc_frame_crop(frame, (int)crop[2], (int)crop[3], (int)crop[0],
                                         (int)crop[1], shown, error);
}

/* Deep results are filtered twice, since keeping them all would take too much memory. */
static fsc_status find_display_range(sweep *job, fsc_error *error)
{
    sweep_runner *runner = &job->runner;
    terminal_status progress = {0};
    bool failed = false;
    for (int setting = 0; setting < job->grid.count && !failed; setting++) {
        if (choose(job, setting, error) != FSC_OK ||
            fsc_format_sample(runner->result.format) == FSC_SAMPLE_U8) {
            continue;
        }
        terminal_status_show(&progress, setting, job->grid.count, "display range");
        fsc_frame shown;
        failed =
            sweep_runner_filter(runner, error) ||
            cut_shown(job, &runner->filtered, &shown, error) ||
            sweep_display_add(&job->display, runner->context, &shown, &runner->result.units, error);
    }
    terminal_status_clear(&progress);
    return failed ? error->status : FSC_OK;
}

static fsc_status draw(sweep *job, int setting, fsc_error *error)
{
    sweep_runner *runner = &job->runner;
    fsc_units units = runner->result.units;
    if (sweep_display_apply(&job->display, runner->result.format, &units)) {
        job->stretched = units.range;
    }
    fsc_frame shown;
    if (sweep_runner_read(runner, &units, error) || cut_shown(job, &runner->rgba, &shown, error)) {
        return error->status;
    }
    sweep_sheet_draw(&job->sheet, setting, &shown);
    return FSC_OK;
}

static fsc_status try_setting(sweep *job, int setting, fsc_error *error)
{
    sweep_runner *runner = &job->runner;
    if (choose(job, setting, error) || sweep_runner_filter(runner, error) ||
        (job->truth && sweep_runner_read(runner, &runner->result.units, error))) {
        if (job->output) {
            sweep_sheet_draw(&job->sheet, setting, NULL);
        }
        return error->status;
    }
    if (job->truth) {
        job->scores[job->score_count++] = sweep_score_of(setting, &runner->rgba, &job->wanted);
    }
    return job->output ? draw(job, setting, error) : FSC_OK;
}

static fsc_status try_all(sweep *job, fsc_error *error)
{
    terminal_status progress = {0};
    fsc_error clash = {0};
    int clash_count = 0;
    fsc_status status = FSC_OK;
    for (int setting = 0; setting < job->grid.count && status == FSC_OK; setting++) {
        terminal_status_show(&progress, setting, job->grid.count, "settings");
        status = try_setting(job, setting, error);
        if (status == FSC_ERROR_CONFIG || status == FSC_ERROR_IO) {
            clash = *error;
            clash_count++;
            status = FSC_OK;
        }
    }
    terminal_status_clear(&progress);
    if (status == FSC_OK && clash_count > 0) {
        command_note("left out %d of %d settings: %s", clash_count, job->grid.count, clash.message);
    }
    if (status == FSC_OK && job->stretched.black < job->stretched.white) {
        command_note("the sheet shows %g as black and %g as white", (double)job->stretched.black,
                     (double)job->stretched.white);
    }
    return status;
}

static void rank(sweep *job)
{
    sweep_score_rank(job->scores, job->score_count);
    fprintf(stderr, "rank      F1  precision  recall  setting\n");
    for (int place = 0; place < job->score_count; place++) {
        const sweep_score *score = &job->scores[place];
        fprintf(stderr, "%4d  %.4f  %9.4f  %.4f ", place + 1, score->f1, score->precision,
                score->recall);
        for (int axis = 0; axis < job->grid.axis_count; axis++) {
            fprintf(stderr, " %s", sweep_grid_label(&job->grid, score->setting, axis).text);
        }
        fputc('\n', stderr);
        if (job->output) {
            char remark[48];
            snprintf(remark, sizeof remark, "F1 %.4f, rank %d", score->f1, place + 1);
            sweep_sheet_remark(&job->sheet, score->setting, remark, place == 0);
        }
    }
    if (job->scores[0].has_greys) {
        command_note("the result is not only black and white, so a luma over 127 counted as found");
    }
}

static fsc_status print_best(const sweep *job, fsc_error *error)
{
    fsc_chain *best = NULL;
    fsc_text json = {0};
    fsc_status status = sweep_grid_chain(&job->grid, job->scores[0].setting, &best, error);
    if (status == FSC_OK) {
        status = fsc_config_format(chain_source_name(&job->chains), best, &json, error);
    }
    if (status == FSC_OK) {
        fputs(json.bytes, stdout);
    }
    fsc_text_destroy(&json);
    fsc_chain_destroy(best);
    return status;
}

static void destroy(sweep *job)
{
    free(job->scores);
    sweep_sheet_destroy(&job->sheet);
    free(job->wanted.marks);
    sweep_runner_destroy(&job->runner);
    sweep_grid_destroy(&job->grid);
    chain_source_destroy(&job->chains);
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    sweep job = {0};
    fsc_status status = prepare(call, &job, error);
    if (status == FSC_OK && job.output) {
        status = find_display_range(&job, error);
    }
    if (status == FSC_OK) {
        status = try_all(&job, error);
    }
    if (status == FSC_OK && job.score_count > 0) {
        rank(&job);
        status = print_best(&job, error);
    }
    if (status == FSC_OK && job.output) {
        status = save_image(job.output, &job.sheet.canvas, NULL, NULL, error);
        /* The reader of a pipe has seen enough. */
        status = status == FSC_ERROR_CANCELLED ? FSC_OK : status;
    }
    destroy(&job);
    return status;
}

static const option options[] = {
    {"vary", 0, "STAGE.PARAMETER=VALUES",
     "the values to try, with commas between; STAGE is a filter's name, a stage's number from "
     "1 or its as=NAME; give it once for each parameter",
     true},
    {"output", 'o', "SHEET", "the contact sheet to write", false},
    {"crop", 0, "WxH+X+Y", "show only this part of each result", false},
    {"cell", 0, "PIXELS", "the longer side of each picture on the sheet (default: 480)", false},
    {"truth", 0, "MASK",
     "rank the settings by F1 against this mask, whose white pixels should be found, and print "
     "the best chain as JSON",
     false},
    {"labels", 0, NULL,
     "the mask numbers its objects, so every value but 0 should be found (default for a mask "
     "deeper than 8 bits)",
     false},
    {0}};

const command sweep_command = {
    .name = "sweep",
    .operands = "IMAGE --vary STAGE.PARAMETER=VALUES",
    .summary = "try many settings: draw a contact sheet, or rank them against a mask",
    .description =
        "Runs the chain with every combination of the values, and draws the results on a "
        "labelled contact sheet. The last --vary runs across the sheet.",
    .examples = "filterscope sweep photo.jpg -f gaussian,canny -o sheet.png \\\n"
                "    --vary gaussian.sigma=1,2,4 --vary canny.low=20,50,80\n"
                "filterscope sweep cells.png -f median,threshold --truth mask.png \\\n"
                "    --vary 1.radius=1,2,4 --vary 2.level=80,120,160 > best.json\n",
    .shared = COMMAND_NEEDS_CHAIN | COMMAND_TAKES_DEVICE | COMMAND_TAKES_AS_STORED |
              COMMAND_TAKES_WHITE | COMMAND_TAKES_WITH,
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
