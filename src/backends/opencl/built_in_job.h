/* A built-in filter on OpenCL: the first of its fast forms that takes the job, or its definition.
 */
#ifndef FSC_BACKENDS_OPENCL_BUILT_IN_JOB_H
#define FSC_BACKENDS_OPENCL_BUILT_IN_JOB_H

#include "backends/opencl/device.h"

/* As `reserve` and `run` in fsc_backend. The first builds the job's program if that is new. */
fsc_status fsc_opencl_reserve_built_in(fsc_opencl_device *device, const fsc_job *job,
                                       fsc_error *error);
fsc_status fsc_opencl_run_built_in(const fsc_opencl_device *device, const fsc_job *job,
                                   fsc_error *error);

#endif
