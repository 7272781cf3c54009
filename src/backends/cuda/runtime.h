/* What every file that calls the CUDA runtime shares. */
#ifndef FSC_BACKENDS_CUDA_RUNTIME_H
#define FSC_BACKENDS_CUDA_RUNTIME_H

#include <filterscope/error.h>

#include <cuda_runtime_api.h>

/* Turns a result into a status whose message reads "CUDA could not <action>: ...". A failure is
 * also cleared from cudaGetLastError, where it would be blamed on the next launch. */
fsc_status fsc_cuda_check(cudaError_t result, const char *action, fsc_error *error);

/* Whether this process is a fork of one that had used a device. All that it inherits of CUDA is
 * then its parent's, and is left alone: no device can be entered. */
bool fsc_cuda_inherited(void);

/* What a thread was using before it entered a device. */
typedef struct fsc_cuda_scope {
    void *context;
    bool changed;
} fsc_cuda_scope;

/* Makes `device` current on this thread. If that succeeds, fsc_cuda_leave must follow. A runtime
 * call that needs a device belongs between the two: elsewhere it may start GPU 0. */
fsc_status fsc_cuda_enter(int device, fsc_cuda_scope *scope, fsc_error *error);
void fsc_cuda_leave(fsc_cuda_scope scope);

/* Refuses a number that names no device, and says which do. */
fsc_status fsc_cuda_check_device(int device, fsc_error *error);

#endif
