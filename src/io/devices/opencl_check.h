/* The quick check that an OpenCL GPU must pass for `auto` to take it. Any thread may call it. */
#ifndef IO_DEVICES_OPENCL_CHECK_H
#define IO_DEVICES_OPENCL_CHECK_H

#include <filterscope/error.h>

typedef struct opencl_check {
    bool same_bytes;
    double gpu_seconds;    /* with reading the result back */
    double thread_seconds; /* on one thread of the CPU */
} opencl_check;

/* Runs the check on the device that `id` names. It takes a few seconds, mostly to compile. */
fsc_status opencl_check_run(const char *id, opencl_check *found, fsc_error *error);

#endif
