/* A worker is one thread that decodes, filters and encodes whole images. With one for each core the
 * three steps overlap, and need no queues between them. */
#ifndef CLI_BATCH_WORKER_H
#define CLI_BATCH_WORKER_H

#include <stdatomic.h>

#include "cli/batch/budget.h"
#include "cli/batch/devices.h"
#include "cli/batch/jobs.h"
#include "cli/batch/progress.h"
#include "cli/batch/request.h"
#include "cli/batch/result/filtering.h"

/* What the workers share. */
typedef struct batch_shared {
    const batch_request *request;
    batch_devices *devices;
    batch_budget file_budget;  /* for the input files, many of which are read whole */
    batch_budget frame_budget; /* for all that follows from an image's size */
    batch_progress progress;
    bool several;                /* there is more than one image */
    atomic_bool quality_ignored; /* the note that says so has been printed */
} batch_shared;

typedef struct batch_worker {
    batch_shared *shared;
    batch_filtering filtering;
    uint64_t reserved;     /* bytes of the frame budget */
    image_file *file;      /* stays open while it has pages left to read */
    const char *file_path; /* a job's */
    notes last_notes;      /* about that file, which its other pages need not repeat */
} batch_worker;

batch_worker batch_worker_start(batch_shared *shared, int number);
fsc_status batch_worker_convert(batch_worker *worker, const batch_job *job, fsc_error *error);
void batch_worker_finish(batch_worker *worker);

#endif
