// resize on 8 bits.
#include "kernels/resize/resizing.cuh"

static int launch_bytes(const fsc_cuda_job *job)
{
    return with_byte_pixels(job, settings_of<fsc_resize_settings>(job).weigh,
                            [&](const auto &pixels) { return launch_resize(job, pixels); });
}

extern "C" const fsc_cuda_tuned fsc_resize_cuda = {launch_bytes};
