/* The work of a run. A job is a file, or one page of it, and one worker does all of it. */
#ifndef CLI_BATCH_JOBS_H
#define CLI_BATCH_JOBS_H

#include "cli/batch/request.h"
#include "cli/batch/shared_file.h"

typedef struct batch_job {
    char *input;
    char *name;   /* its path below the folder that it was found in, or else its file's name */
    char *output; /* NULL unless the command gives each job a file of its own */
    int page;     /* one of several that --pages chooses of the file; 0 for all that it chooses */
    bool is_clip; /* its output is a video, so with no --pages all of a video is read */
    shared_file *shared; /* a pipe or a video that was opened to count its pages, or NULL */
    int turn;            /* at that file */
} batch_job;

/* A zeroed list is empty. */
typedef struct batch_jobs {
    batch_job *list;
    size_t count;
    size_t capacity;
    size_t unreadable; /* folders, which have been reported */
} batch_jobs;

/* The jobs that are to be done, chosen before any work starts. A zeroed plan is empty. */
typedef struct batch_plan {
    batch_jobs all; /* of every shard */
    size_t *chosen; /* the places in `all` of the jobs to do, in order */
    size_t count;
    size_t skipped; /* by --skip-existing */
} batch_plan;

/* Adds one job, and copies the names. */
fsc_status batch_jobs_add(batch_jobs *jobs, const char *input, const char *name, fsc_error *error);
/* The same, or a job for each page if several are chosen and they do not go to one clip: for
 * that, the file is opened. */
fsc_status batch_jobs_add_pages(batch_jobs *jobs, const batch_request *request, const char *input,
                                const char *name, fsc_error *error);
void batch_plan_destroy(batch_plan *plan);

/* The job's name with its page's number and another extension, such as x/stack-0002.png. The caller
 * frees it. NULL if memory ran out. */
char *batch_job_rename(const batch_job *job, const char *extension);
/* Whether a job of such a name belongs to the request's shard. */
bool batch_shard_has(const batch_request *request, const char *renamed);

#endif
