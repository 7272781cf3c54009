/* A user's portable filter on OpenCL. */
#ifndef FSC_BACKENDS_OPENCL_USER_JOB_H
#define FSC_BACKENDS_OPENCL_USER_JOB_H

#include "backends/opencl/device.h"

/* As `compile` and `run` in fsc_backend. */
fsc_status fsc_opencl_compile_user(fsc_device *device, fsc_user_code *code, fsc_pixel_type source,
                                   fsc_text *messages, fsc_error *error);
fsc_status fsc_opencl_run_user(const fsc_opencl_device *device, const fsc_job *job,
                               fsc_error *error);

#endif
