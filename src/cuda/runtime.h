/* What every file that calls the CUDA runtime shares. */
#ifndef FSC_CUDA_RUNTIME_H
#define FSC_CUDA_RUNTIME_H

#include <filterscope/error.h>

#include <cuda_runtime_api.h>

/* Turns a result into a status whose message reads "CUDA could not <action>: ...". A failure is
 * also cleared from cudaGetLastError, where it would be blamed on the next launch. */
fsc_status fsc_cuda_check(cudaError_t result, const char *action, fsc_error *error);

/* Makes `device` current on this thread. If that succeeds, give `previous` to fsc_cuda_leave. */
fsc_status fsc_cuda_enter(int device, int *previous, fsc_error *error);
void fsc_cuda_leave(int previous);

/* Refuses a number that names no device, and says which do. */
fsc_status fsc_cuda_check_device(int device, fsc_error *error);

#endif
