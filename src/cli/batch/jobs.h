/* The work of a run: a job for each file that it writes. */
#ifndef CLI_BATCH_JOBS_H
#define CLI_BATCH_JOBS_H

#include "io/image.h"

typedef struct batch_job {
    char *input;
    char *output;
    int page; /* the one page of a numbered output; 0 for all that --pages chooses */
    /* A pipe that was read to count its pages, and cannot be opened again; otherwise NULL. */
    image_file *piped;
} batch_job;

/* A zeroed list is empty. */
typedef struct batch_jobs {
    batch_job *list;
    size_t count;
    size_t capacity;
    size_t unreadable; /* folders, which have been reported */
} batch_jobs;

/* Copies the names. Jobs that share a `piped` file are added one after another, and the list closes
 * it. */
fsc_status batch_jobs_add(batch_jobs *jobs, const char *input, const char *output, int page,
                          image_file *piped, fsc_error *error);
void batch_jobs_destroy(batch_jobs *jobs);

#endif
