/* Compiling a text for a device, and launching its one kernel, which is called fsc_run. Any thread
 * may use a program. */
#ifndef FSC_BACKENDS_OPENCL_PROGRAM_H
#define FSC_BACKENDS_OPENCL_PROGRAM_H

#include "backends/opencl/discovery.h"
#include "base/compiling.h"
#include "base/schedule.h"

typedef struct fsc_opencl_program fsc_opencl_program;

/* Its `data` is an fsc_opencl_gpu, and what it loads is an fsc_opencl_program. */
extern const fsc_compiler fsc_opencl_compiler;

typedef struct fsc_opencl_argument {
    size_t size; /* 0 ends a list */
    const void *value;
} fsc_opencl_argument;

enum { FSC_OPENCL_MOST_FRAMES = 65535 }; /* in one launch */

/* Queues an item for each x and y of the extent and each frame, and some more past the extent. */
fsc_status fsc_opencl_launch(cl_command_queue queue, fsc_opencl_program *program,
                             const fsc_opencl_argument *arguments, fsc_extent extent, int frames,
                             fsc_error *error);

#endif
