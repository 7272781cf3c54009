/* OpenCL's functions. Its library is opened at run time, so a machine without it loses nothing. */
#ifndef FSC_BACKENDS_OPENCL_LOADER_H
#define FSC_BACKENDS_OPENCL_LOADER_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <filterscope/error.h>

// clang-format off
#define FSC_EACH_OPENCL_FUNCTION(ENTRY)                                                            \
    ENTRY(GetPlatformIDs) ENTRY(GetPlatformInfo) ENTRY(GetDeviceIDs) ENTRY(GetDeviceInfo)          \
    ENTRY(CreateContext) ENTRY(ReleaseContext)                                                     \
    ENTRY(CreateCommandQueue) ENTRY(ReleaseCommandQueue) ENTRY(Flush) ENTRY(Finish)                \
    ENTRY(CreateBuffer) ENTRY(ReleaseMemObject) ENTRY(EnqueueMigrateMemObjects)                    \
    ENTRY(EnqueueReadBuffer) ENTRY(EnqueueWriteBuffer) ENTRY(EnqueueCopyBuffer)                    \
    ENTRY(EnqueueReadBufferRect) ENTRY(EnqueueWriteBufferRect) ENTRY(EnqueueCopyBufferRect)        \
    ENTRY(EnqueueFillBuffer)                                                                       \
    ENTRY(CreateProgramWithSource) ENTRY(CreateProgramWithBinary) ENTRY(BuildProgram)              \
    ENTRY(GetProgramInfo) ENTRY(GetProgramBuildInfo) ENTRY(ReleaseProgram)                         \
    ENTRY(CreateKernel) ENTRY(GetKernelWorkGroupInfo) ENTRY(SetKernelArg) ENTRY(ReleaseKernel)     \
    ENTRY(EnqueueNDRangeKernel)                                                                    \
    ENTRY(EnqueueMarkerWithWaitList) ENTRY(WaitForEvents) ENTRY(GetEventProfilingInfo)             \
    ENTRY(ReleaseEvent)
// clang-format on

typedef struct fsc_opencl_functions {
#define FSC_DECLARE(name) __typeof__(cl##name) *(name);
    FSC_EACH_OPENCL_FUNCTION(FSC_DECLARE)
#undef FSC_DECLARE
} fsc_opencl_functions;

/* Good once fsc_opencl_start has succeeded. */
extern fsc_opencl_functions fsc_cl;

/* Opens the library the first time. It fails in a process that was forked after that, where the
 * driver has lost its threads, so every way into the back end starts here. */
fsc_status fsc_opencl_start(fsc_error *error);

/* `action` completes "OpenCL could not". */
fsc_status fsc_opencl_check(cl_int result, const char *action, fsc_error *error);

#endif
