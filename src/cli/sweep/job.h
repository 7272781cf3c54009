/* All that one sweep needs, read from the command line and checked before any setting is run. */
#ifndef CLI_SWEEP_JOB_H
#define CLI_SWEEP_JOB_H

#include "cli/sweep/display.h"
#include "cli/sweep/runner.h"
#include "cli/sweep/score.h"
#include "cli/sweep/sheet.h"

typedef struct sweep_job {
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
} sweep_job;

/* `job` starts zeroed. Destroy it whether this fails or not. */
fsc_status sweep_job_prepare(const invocation *call, sweep_job *job, fsc_error *error);
void sweep_job_destroy(sweep_job *job);

/* As sweep_runner_choose, but also refuses a result that --crop or the mask does not fit. */
fsc_status sweep_job_choose(sweep_job *job, int setting, fsc_error *error);

#endif
