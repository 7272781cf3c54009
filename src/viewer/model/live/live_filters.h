/* Keeps the user's own filters up to date with their files, and keeps untried code from running.
 *
 * The set, and every chain in the list, hold one version of each filter: the last that passed its
 * trial, or the newest while none has. So whatever is to run goes through live_filters_hold_back.
 */
#ifndef VIEWER_MODEL_LIVE_LIVE_FILTERS_H
#define VIEWER_MODEL_LIVE_LIVE_FILTERS_H

#include "viewer/model/chain_list.h"
#include "viewer/model/live/live_file.h"
#include "viewer/model/live/trial_job.h"

/* Zeroed at first, but for the two that it borrows. */
typedef struct live_filters {
    trial_job trial;
    chain_list *chains;
    notice_set *notices;

    live_file *files;
    live_file *tried;          /* by the job that is running */
    const fsc_filter *version; /* the same; the job's chain holds it */
    const live_file *faulty;   /* whose fault is on show */
    double next_watch;         /* a time, or 0 while no file is in use */
    unsigned revision;         /* grows with any change here */
    unsigned installations;    /* grows when the set gets a new version */
} live_filters;

/* Takes a file that the user has named. A fault in it is shown, and waits to be mended. */
fsc_status live_filters_open(live_filters *self, const char *path, fsc_error *error);
/* Reads the files that have changed, takes the result of a trial, and starts the next. */
void live_filters_update(live_filters *self, const picture_set *pictures, trial_settings settings);
void live_filters_destroy(live_filters *self);

/* NULL for a built-in filter. */
const live_file *live_filters_file(const live_filters *self, const fsc_filter *filter);
bool live_filters_may_run(const live_filters *self, const fsc_filter *filter);
/* Switches off the stages that may not. */
void live_filters_hold_back(const live_filters *self, fsc_chain *chain);
/* Whether a stage that is on has yet to get its first, or its next, version. */
bool live_filters_are_pending(const live_filters *self, const fsc_chain *chain);
bool live_filters_any_passed(const live_filters *self);

#endif
