#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/common/terminal.h"
#include "cli/sweep/job.h"
#include "io/save.h"

/* The whole image is filtered and then cut, so that a crop shows what `apply` would give. */
static fsc_status cut_shown(const sweep_job *job, const fsc_frame *frame, fsc_frame *shown,
                            fsc_error *error)
{
    const long long *crop = job->crop;
    *shown = *frame;
    return crop[0] == 0 ? FSC_OK
                        : fsc_frame_crop(frame, (int)crop[2], (int)crop[3], (int)crop[0],
                                         (int)crop[1], shown, error);
}

/* Deep results are filtered twice, since keeping them all would take too much memory. */
static fsc_status find_display_range(sweep_job *job, fsc_error *error)
{
    sweep_runner *runner = &job->runner;
    terminal_status progress = {0};
    bool failed = false;
    for (int setting = 0; setting < job->grid.count && !failed; setting++) {
        if (sweep_job_choose(job, setting, error) != FSC_OK ||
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

static fsc_status draw(sweep_job *job, int setting, fsc_error *error)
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

static fsc_status try_setting(sweep_job *job, int setting, fsc_error *error)
{
    sweep_runner *runner = &job->runner;
    if (sweep_job_choose(job, setting, error) || sweep_runner_filter(runner, error) ||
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

static fsc_status try_all(sweep_job *job, fsc_error *error)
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

static void rank(sweep_job *job)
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

static fsc_status print_best(const sweep_job *job, fsc_error *error)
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

static fsc_status run(const invocation *call, fsc_error *error)
{
    sweep_job job = {0};
    fsc_status status = sweep_job_prepare(call, &job, error);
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
    sweep_job_destroy(&job);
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
