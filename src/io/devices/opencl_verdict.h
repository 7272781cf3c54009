/* Whether an OpenCL device is fit for `auto`: a GPU that has shown the CPU's bytes in less time
 * than the CPU. */
#ifndef IO_DEVICES_OPENCL_VERDICT_H
#define IO_DEVICES_OPENCL_VERDICT_H

#include <filterscope/error.h>

typedef struct opencl_verdict {
    char id[24];
    bool is_gpu;
    bool fit;
    double seconds;
    char reason[FSC_MESSAGE_SIZE]; /* for either answer */
} opencl_verdict;

/* The first time for a device and its driver, or if `afresh`, this runs a check. Its findings are
 * kept in the user's cache. */
opencl_verdict opencl_verdict_on(int number, bool afresh);

#endif
