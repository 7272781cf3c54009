// Gaussian and unsharp, on the separable kernel.
#include "frames.cuh"
#include "separable.h"

namespace
{

int launch_taps(const fsc_cuda_job *job, Finish finish)
{
    const auto &settings = settings_of<fsc_gaussian_settings>(job);
    Separable filter = {};
    filter.radius = settings.radius;
    filter.device_taps = static_cast<const fsc_gaussian_settings *>(job->device_settings)->taps;
    filter.border = settings.border;
    filter.finish = finish;
    filter.premultiply = true;
    filter.unpremultiply = true;
    filter.source_weight = settings.source_weight;
    filter.blur_weight = settings.blur_weight;
    return launch_separable(job, filter);
}

int launch_gaussian(const fsc_cuda_job *job)
{
    return launch_taps(job, Finish::Blur);
}

int launch_unsharp(const fsc_cuda_job *job)
{
    return launch_taps(job, Finish::Unsharp);
}

} // namespace

extern "C" const fsc_kernel fsc_gaussian_kernel = {launch_gaussian, nullptr};
extern "C" const fsc_kernel fsc_unsharp_kernel = {launch_unsharp, nullptr};
