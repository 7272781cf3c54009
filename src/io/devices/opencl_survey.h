/* The verdict on every OpenCL device. A child process finds them, so that a driver which nobody
 * asked for cannot crash this one, or take its memory. Any thread may call these. */
#ifndef IO_DEVICES_OPENCL_SURVEY_H
#define IO_DEVICES_OPENCL_SURVEY_H

#include <filterscope/context.h>

#include "io/devices/opencl_verdict.h"

typedef struct opencl_survey {
    opencl_verdict verdicts[FSC_MAX_DEVICES]; /* by number, which puts GPUs first */
    int count;
    fsc_error fault; /* why the child gave no answer */
} opencl_survey;

void opencl_survey_take(bool afresh, opencl_survey *survey);

/* Given main's arguments, it returns at once unless this process is such a child. */
void opencl_survey_serve(int count, char *const *words);

#endif
