/* A worker is one thread that takes whole images from their files to their results. With one for
 * each core, decoding, filtering and writing overlap, and need no queues between them. */
#ifndef CLI_BATCH_WORKER_H
#define CLI_BATCH_WORKER_H

#include "cli/batch/budget.h"
#include "cli/batch/device/contexts.h"
#include "cli/batch/device/fast_jpeg.h"
#include "cli/batch/frames.h"
#include "cli/batch/jobs.h"
#include "cli/batch/progress.h"
#include "cli/common/own_filters.h"

typedef struct batch_worker batch_worker;

/* A command's part in a run: what becomes of each job. Several workers call these at once. */
typedef struct batch_task {
    void *data;
    const char *verb;    /* for the last line of progress, such as "saved"; NULL shows none */
    bool skips_bad_jobs; /* they are reported, and the rest go on */
    /* The memory that it needs beside the chain's, for a result of this size and format. */
    uint64_t (*bytes_for_result)(void *data, const fsc_frame *result);
    /* Calls batch_worker_filter for each page. It is called again if memory runs out. */
    fsc_status (*do_job)(void *data, batch_worker *worker, const batch_job *job, fsc_error *error);
    /* May be NULL. It follows each job's last try, whether or not that `succeeded`, and its own
     * failure ends the run. `place` is the job's, in the plan's order. */
    fsc_status (*end_job)(void *data, batch_worker *worker, size_t place, bool succeeded,
                          fsc_error *error);
    void (*destroy_state)(void *state); /* may be NULL */
} batch_task;

typedef struct batch_budgets {
    batch_budget files;  /* for the input files, many of which are read whole */
    batch_budget frames; /* for all that follows from an image's size */
} batch_budgets;

/* What the workers share. */
typedef struct batch_shared {
    const batch_request *request;
    const batch_task *task;
    batch_devices *devices;
    batch_budgets budgets;
    batch_progress progress;
    own_filters_gate gate;
    atomic_bool fast_jpeg_given_up;
    bool several; /* there is more than one image */
} batch_shared;

struct batch_worker {
    batch_shared *shared;
    void *state; /* the task's own, NULL at first */
    batch_frames frames;
    batch_contexts contexts;
    batch_fast_jpeg fast_jpeg;
    batch_budgets *budgets;
    uint64_t reserved;     /* bytes of the budget for frames */
    fsc_frame last_source; /* the last size and format that it decoded, */
    uint64_t last_need;    /* and what an image of those needs of that budget */
    image_file *file;      /* stays open while it has pages left to read */
    const char *file_path; /* a job's */
    notes last_notes;      /* about that file, which its other pages need not repeat */
};

/* A page of a job, on its way through the chain. */
typedef struct batch_page {
    const batch_job *job;
    int number;
    /* The rest is set by batch_worker_filter. */
    int last; /* of the job's pages */
    image picture;
    fsc_result result;
} batch_page;

/* What a task does with a page. Either may be called twice, if a device is left or taken up. */
typedef struct batch_page_steps {
    /* May be NULL. It comes before any wait for a device. */
    fsc_status (*prepare)(void *data, const batch_page *page, fsc_error *error);
    /* `options` are as for a batch_context_user, with the picture's units. */
    fsc_status (*filter)(void *data, const batch_page *page, fsc_context *context,
                         fsc_run_options options, fsc_error *error);
} batch_page_steps;

void batch_worker_start(batch_worker *worker, batch_shared *shared, int number);
void batch_worker_finish(batch_worker *worker);

batch_page batch_worker_first_page(batch_worker *worker, const batch_job *job);
/* Reads the page, takes it through the steps, and prints any notes about its file. */
fsc_status batch_worker_filter(batch_worker *worker, batch_page *page,
                               const batch_page_steps *steps, void *data, fsc_error *error);
/* Follows that, even if it failed, once the task has no more use for the pixels. */
void batch_worker_end_page(batch_worker *worker, batch_page *page);

/* Follows a job that is a clip, whose input stays open until then. */
void batch_worker_close_input(batch_worker *worker);
/* Comes before any wait for another worker, which may need this one's memory to go on. */
void batch_worker_release_memory(batch_worker *worker);
/* Waits until no other worker holds an image, and keeps them waiting while it does the job. */
fsc_status batch_worker_do_alone(batch_worker *worker, const batch_job *job, fsc_error *error);

#endif
