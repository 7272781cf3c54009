/* What a trial's two processes say to each other. They are one program, so structs go as they are.
 *
 *   parent   a trial_order; each filter's file and text; the chain's spec; each image
 *   child    a trial_report as each step starts
 *   child    a last trial_report, and the compiler's messages; after a success, what the task gives
 */
#ifndef IO_USER_FILTERS_TRIAL_LINK_H
#define IO_USER_FILTERS_TRIAL_LINK_H

#include "platform/child.h"

#include <filterscope/context.h>

/* The child's first argument. Its second is the devices. */
#define TRIAL_CHILD_ARGUMENT "--internal-trial"

typedef enum trial_task {
    TRIAL_TASK_RUN,
    TRIAL_TASK_CHECK, /* gives trial_findings, and then their map */
    TRIAL_TASK_TIME   /* gives the result's pixels */
} trial_task;

typedef struct trial_order {
    trial_task task;
    int filter_count;
    int image_count;  /* the source, and then the further inputs */
    int stage;        /* to check */
    fsc_input result; /* the size, format and range to give after timing */
} trial_order;

typedef enum trial_step {
    TRIAL_STEP_PREPARING, /* none of the user's code is running */
    TRIAL_STEP_COMPILING,
    TRIAL_STEP_RUNNING,
    TRIAL_STEP_DONE
} trial_step;

typedef struct trial_report {
    trial_step step;
    int stage; /* that the step is for, or -1 */
    /* The rest is set in the last report. */
    fsc_error outcome;
    double median_ms;
    char device[200];
    char fallback_reason[FSC_MESSAGE_SIZE];
} trial_report;

typedef struct trial_link {
    os_channel channel;
    double deadline;               /* by os_clock_seconds; it may be infinite */
    bool (*cancelled)(void *data); /* may be NULL */
    void *cancel_data;
    /* 0, EPIPE, ETIMEDOUT, ECANCELED or ENOMEM. Once it is set the functions here do nothing, so a
     * run of them needs one check. */
    int failure;
} trial_link;

void trial_link_send(trial_link *link, const void *bytes, size_t size);
void trial_link_receive(trial_link *link, void *bytes, size_t size);

void trial_link_send_text(trial_link *link, const char *text);
/* The caller frees it. NULL after a failure. */
char *trial_link_receive_text(trial_link *link);

/* Both ends have a frame in host memory, of one size and format. */
void trial_link_send_pixels(trial_link *link, const fsc_frame *frame);
void trial_link_receive_pixels(trial_link *link, const fsc_frame *frame);

#endif
