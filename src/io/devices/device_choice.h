/* What `auto` means to the program: CUDA; or else the fastest OpenCL GPU that has shown the CPU's
 * bytes in less time than the CPU; or else the CPU. Any thread may call these. */
#ifndef IO_DEVICES_DEVICE_CHOICE_H
#define IO_DEVICES_DEVICE_CHOICE_H

#include <filterscope/context.h>

/* As fsc_context_create, with that meaning. Every context that may be on a GPU is made here. */
fsc_status device_choice_open(const char *devices, int threads, fsc_context **context,
                              fsc_error *error);

typedef struct opencl_verdict {
    bool fit; /* for `auto` */
    double seconds;
    fsc_error reason; /* a message for either answer */
} opencl_verdict;

/* The first time for a device and its driver this runs a check, whose findings are then kept in the
 * user's cache. */
opencl_verdict device_choice_judge(int opencl_number);

#endif
