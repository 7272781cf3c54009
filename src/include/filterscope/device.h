/* The machine's CUDA and OpenCL devices. Any thread may ask. */
#ifndef FILTERSCOPE_DEVICE_H
#define FILTERSCOPE_DEVICE_H

#include <filterscope/error.h>

FSC_BEGIN_DECLARATIONS

typedef struct fsc_device_info {
    size_t size; /* set by the caller, as in an options struct */
    char name[256];
    int capability; /* 90 for sm_90 */
    int multiprocessors;
    int driver_version; /* 13000 for CUDA 13.0 */
    int runtime_version;
    uint64_t total_bytes;
    uint64_t free_bytes;
} fsc_device_info;

/* Whether this build of the library holds CUDA code. */
FSC_API bool fsc_cuda_built(void);
/* With no device the count is 0, and FSC_ERROR_NO_DEVICE says why. */
FSC_API fsc_status fsc_device_count(int *count, fsc_error *error);
FSC_API fsc_status fsc_device_describe(int device, fsc_device_info *info, fsc_error *error);

typedef struct fsc_opencl_info {
    size_t size; /* set by the caller, as in an options struct */
    char name[256];
    char driver[256]; /* the platform, and the versions of OpenCL and of the driver */
    bool is_gpu;
    uint64_t total_bytes;
    fsc_error fault; /* why it cannot give the CPU's bytes; the status is FSC_OK if it can */
} fsc_opencl_info;

/* The same three for OpenCL, whose library is loaded by the first call that needs it. Devices are
 * numbered across all platforms: first the GPUs with no fault, then other GPUs, then the rest. */
FSC_API bool fsc_opencl_built(void);
FSC_API fsc_status fsc_opencl_device_count(int *count, fsc_error *error);
FSC_API fsc_status fsc_opencl_device_describe(int device, fsc_opencl_info *info, fsc_error *error);

FSC_END_DECLARATIONS
#endif
