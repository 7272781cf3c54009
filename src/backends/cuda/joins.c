#include "backends/cuda/joins.h"

#include "backends/cuda/driver.h"

static const fsc_cuda_join *const joins[] = {&fsc_box_then_sobel, NULL};

static bool runs_as(const fsc_job *job, const fsc_cuda_tuned *tuned)
{
    return !job->kernel->user && job->kernel->cuda->tuned[job->tuning] == tuned;
}

const fsc_cuda_join *fsc_cuda_join_for(const fsc_job *first, const fsc_job *second)
{
    for (const fsc_cuda_join *const *join = joins; *join; join++) {
        if (runs_as(first, (*join)->first) && runs_as(second, (*join)->second) &&
            second->destination.frames <= FSC_MOST_LAYERS && (*join)->takes(first, second)) {
            return *join;
        }
    }
    return NULL;
}
