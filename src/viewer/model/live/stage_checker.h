/* Looks for the faults that `filterscope check` finds, in one stage with the user's code, on that
 * stage's own input. It works in a child process, once the user has paused. */
#ifndef VIEWER_MODEL_LIVE_STAGE_CHECKER_H
#define VIEWER_MODEL_LIVE_STAGE_CHECKER_H

#include "viewer/model/live/trial_job.h"

typedef struct check_report {
    int stage;
    const fsc_filter *filter; /* retained; NULL if there is no report */
    trial_findings found;
    frame_geometry geometry; /* of the map */
    fsc_error failure;       /* if the check could not be finished */
} check_report;

/* Zeroed at first. */
typedef struct stage_checker {
    trial_job check;
    trial_findings finding; /* the job's */
    frame_task wanted;
    double wanted_since;
    bool current; /* the report is of that */
    check_report report;
    unsigned revision; /* grows with any change here */
} stage_checker;

/* Takes what the child has found, and gives it more to do. The task's last stage is the one to
 * check, and NULL forgets the report. Nothing starts until the picture `is_shown`. */
void checker_update(stage_checker *self, const frame_task *task, bool is_shown,
                    trial_settings settings);
void checker_destroy(stage_checker *self);

/* The report on that stage with this version of its filter, or NULL. Unless the checker is
 * `current`, it is for other values or another picture. */
const check_report *checker_report(const stage_checker *self, const fsc_chain *chain, int stage);

#endif
