// rotate and warp on one channel of 16 bits or floats.
#include "kernels/warp/warping.cuh"

static int launch_deep(const fsc_cuda_job *job)
{
    return with_deep_grey_pixels(job, [&](const auto &pixels) { return launch_warp(job, pixels); });
}

extern "C" const fsc_cuda_tuned fsc_warp_deep_cuda = {launch_deep, nullptr, fsc_job_is_deep_grey};
