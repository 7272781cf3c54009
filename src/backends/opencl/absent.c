/* The OpenCL back end of a build without OpenCL's headers. */
#include <filterscope/device.h>

#include "backends/opencl/backend.h"

static fsc_status absent(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                    "this build has no OpenCL: install its headers and build again");
}

bool fsc_opencl_built(void)
{
    return false;
}

fsc_status fsc_opencl_device_count(int *count, fsc_error *error)
{
    if (count) {
        *count = 0;
    }
    return absent(error);
}

fsc_status fsc_opencl_device_describe(int device, fsc_opencl_info *info, fsc_error *error)
{
    (void)device, (void)info;
    return absent(error);
}

static fsc_status refuse_to_open(int number, const fsc_context_options *options,
                                 fsc_device **device, fsc_error *error)
{
    (void)number, (void)options, (void)device;
    return absent(error);
}

static void release_nothing(void *bytes, fsc_memory memory)
{
    (void)bytes, (void)memory;
}

static fsc_status refuse_to_copy(const fsc_plane *from, const fsc_plane *to, void *stream,
                                 fsc_error *error)
{
    (void)from, (void)to, (void)stream;
    return absent(error);
}

const fsc_backend fsc_opencl_backend = {
    .name = "opencl",
    .memory = FSC_MEMORY_OPENCL,
    .count = fsc_opencl_device_count,
    .open = refuse_to_open,
    .release = release_nothing,
    .transfer_for_other = refuse_to_copy,
};
