/* Runs the jobs whose kernel is a user's own code. Each function needs the device entered. */
#ifndef FSC_BACKENDS_CUDA_USER_JOB_H
#define FSC_BACKENDS_CUDA_USER_JOB_H

#include "base/backend.h"

typedef struct fsc_user_job {
    const fsc_job *job;
    const fsc_device *device;
    int architecture;
    uint8_t *workspace;
    void *stream;
} fsc_user_job;

/* Compiles what the job needs, and says how much workspace it takes. */
fsc_status fsc_user_job_prepare(const fsc_user_job *user, size_t *workspace, fsc_error *error);
/* These two queue the work. The second is the back end's `run_in_order`, for one frame. */
fsc_status fsc_user_job_run(const fsc_user_job *user, fsc_error *error);
fsc_status fsc_user_job_run_in_order(const fsc_user_job *user, fsc_thread_order order,
                                     fsc_error *error);

#endif
