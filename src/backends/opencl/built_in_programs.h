/* The programs of built-in filters. Each is built at its first use, for a few facts about the job,
 * and then serves every context on that device. Any thread may ask. */
#ifndef FSC_BACKENDS_OPENCL_BUILT_IN_PROGRAMS_H
#define FSC_BACKENDS_OPENCL_BUILT_IN_PROGRAMS_H

#include "backends/opencl/device.h"
#include "backends/opencl/program.h"

/* As kernels/common/forms/form.h lists them. For a definition all but the first are 0. */
typedef struct fsc_job_facts {
    int plain_bytes;
    int variant;
    int channels;
    int source_layout;
    int source_sample;
    int source_point;
} fsc_job_facts;

fsc_status fsc_opencl_built_in_program(const fsc_opencl_device *device, const unsigned char *text,
                                       const fsc_job_facts *facts, fsc_opencl_program **program,
                                       fsc_error *error);

#endif
