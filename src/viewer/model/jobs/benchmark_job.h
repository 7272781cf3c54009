/* `filterscope bench` on the picture on show, and its figures. */
#ifndef VIEWER_MODEL_JOBS_BENCHMARK_JOB_H
#define VIEWER_MODEL_JOBS_BENCHMARK_JOB_H

#include "io/common/buffer.h"
#include "viewer/model/jobs/child_command.h"

typedef struct timed_row {
    char label[96];
    double median_ms;
    double p99_ms;
    double times_copy;
} timed_row;

/* Zeroed at first. */
typedef struct benchmark_job {
    child_command command;
    buffer json;
    fsc_chain *chain;                   /* that was timed; NULL if none has been */
    char subject[256];                  /* the picture's size and format, and the device */
    timed_row rows[FSC_MAX_STAGES + 2]; /* the copy, each stage that is on, and the whole chain */
    int row_count;                      /* 0 until they have come */
} benchmark_job;

fsc_status benchmark_job_start(benchmark_job *self, const child_request *request, fsc_error *error);
/* Returns whether it has just ended. */
bool benchmark_job_update(benchmark_job *self);
/* Adds a line on how it stands to `text`. */
void benchmark_job_describe(const benchmark_job *self, char *text, size_t size);
/* Leaves it zeroed. */
void benchmark_job_destroy(benchmark_job *self);

#endif
