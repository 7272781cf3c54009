/* The CUDA back end of a build without CUDA. No device can be opened, so it needs little else. */
#include <filterscope/device.h>

#include "backends/cuda/backend.h"

static fsc_status absent(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                    "this build has no CUDA: install the CUDA Toolkit and build again");
}

bool fsc_cuda_built(void)
{
    return false;
}

fsc_status fsc_device_count(int *count, fsc_error *error)
{
    if (count) {
        *count = 0;
    }
    return absent(error);
}

fsc_status fsc_device_describe(int device, fsc_device_info *info, fsc_error *error)
{
    (void)device, (void)info;
    return absent(error);
}

static fsc_status open_device(int number, const fsc_context_options *options, fsc_device **device,
                              fsc_error *error)
{
    (void)number, (void)options, (void)device;
    return absent(error);
}

static void release(void *bytes, fsc_memory memory)
{
    (void)bytes, (void)memory;
}

static fsc_status transfer_for_other(const fsc_plane *from, const fsc_plane *to, void *stream,
                                     fsc_error *error)
{
    (void)from, (void)to, (void)stream;
    return absent(error);
}

const fsc_backend fsc_cuda_backend = {
    .name = "cuda",
    .memory = FSC_MEMORY_CUDA,
    .count = fsc_device_count,
    .open = open_device,
    .release = release,
    .transfer_for_other = transfer_for_other,
};
