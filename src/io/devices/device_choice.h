/* What `auto` and `all` mean to the program. They give CUDA's devices, as in the library; or else
 * the fastest OpenCL GPU that is fit, or all that are; or else the CPU. Any thread may call these.
 */
#ifndef IO_DEVICES_DEVICE_CHOICE_H
#define IO_DEVICES_DEVICE_CHOICE_H

#include <filterscope/context.h>

typedef struct device_request {
    const char *devices; /* with `threads`, as in fsc_context_options */
    int threads;
    /* Then OpenCL is taken only by name. Its check says nothing of a user's code, and OpenCL C
     * refuses some that the CPU runs. */
    bool for_loaded_filters;
} device_request;

fsc_status device_choice_open(device_request request, fsc_context **context, fsc_error *error);

/* To follow fsc_context_fallback_reason, which knows only of CUDA. It may be empty. */
const char *device_choice_hint(void);

#endif
