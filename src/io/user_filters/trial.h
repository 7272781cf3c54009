/* A trial runs a user's code in a child process of this program, under a time limit, so that a
 * crash, a bad address or an endless loop is only a message. The child is sent the very text that
 * a chain's filters were loaded from, and compiles it into the cache, where this process finds it.
 *
 * One child serves any number of trials, and is replaced when it dies. It never outlives this
 * process. One thread at a time may use a trial, and it may be any thread. */
#ifndef IO_USER_FILTERS_TRIAL_H
#define IO_USER_FILTERS_TRIAL_H

#include <filterscope/check.h>

#define TRIAL_USUAL_SECONDS 10.0

typedef struct trial trial;

typedef struct trial_request {
    const fsc_chain *chain;
    fsc_input source;        /* in host or pinned memory, as the inputs are; it needs no name */
    const fsc_input *inputs; /* the chain's further inputs */
    int input_count;
    double seconds; /* for each run or check, and not for compiling; 0 is TRIAL_USUAL_SECONDS */
    /* May be NULL. Asked every 10 ms, and on true the call returns FSC_ERROR_CANCELLED. */
    bool (*cancelled)(void *data);
    void *cancel_data;
} trial_request;

/* `devices` is as in fsc_context_options, and is copied. This starts no process. */
fsc_status trial_create(const char *devices, trial **made, fsc_error *error);
/* Takes NULL. */
void trial_destroy(trial *runner);

/* Starts the child if there is none, and returns at once. It opens its device meanwhile, so that a
 * later trial need not wait for that. From now on, a child that dies is replaced at once. */
void trial_warm_up(trial *runner);

/* Whether a stage is on and has a loaded filter; and whether any is such. */
bool trial_covers(const fsc_chain *chain, int stage);
bool trial_is_needed(const fsc_chain *chain);

/* Compiles and runs each such stage, on what the stages before it make of the source. Of a very
 * large source only a part is used. A failure's message names the filter. */
fsc_status trial_run(trial *runner, const trial_request *request, fsc_error *error);

/* After a failure: the stage at fault, or -1 if the fault is no stage's. */
int trial_failed_stage(const trial *runner);
/* All that the compiler said in the last trial, in lines, or "". It lasts until the next. */
const char *trial_compiler_messages(const trial *runner);

/* The name of the device that the child last used, and why `auto` gave it the CPU; or "". */
const char *trial_device_name(const trial *runner);
const char *trial_fallback_reason(const trial *runner);

enum { TRIAL_MOST_FINDINGS = 16 };

/* A copy of an fsc_finding. */
typedef struct trial_finding {
    fsc_fault fault;
    int64_t count;
    int x;
    int y;
    char summary[400];
    char advice[400];
} trial_finding;

typedef struct trial_findings {
    trial_finding list[TRIAL_MOST_FINDINGS];
    int count;
    uint8_t *map; /* as fsc_findings_map, and the caller frees it */
    int width;    /* of the map, which is the size of the stage's input */
    int height;
} trial_findings;

/* fsc_filter_check of one stage, on its real and whole input. A stage with a fault runs only under
 * the check's guards, so this does not stand for its trial. `found` is zeroed after a failure. */
fsc_status trial_check(trial *runner, const trial_request *request, int stage,
                       trial_findings *found, fsc_error *error);

/* A trial on the whole source, and then timed runs of the chain on frames that are already on the
 * device. It fills `result`, whose frame is in host memory and whose units give its range. */
fsc_status trial_time(trial *runner, const trial_request *request, fsc_input *result,
                      double *median_ms, fsc_error *error);

#endif
