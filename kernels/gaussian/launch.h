// A Gaussian on the separable kernel, for gaussian and unsharp.
#ifndef FSC_KERNELS_GAUSSIAN_LAUNCH_H
#define FSC_KERNELS_GAUSSIAN_LAUNCH_H

#include "kernels/common/separable.h"
#include "kernels/gaussian/settings.h"

inline int launch_taps(const fsc_cuda_job *job, Finish finish)
{
    const auto &settings = *static_cast<const fsc_gaussian_settings *>(job->job.settings);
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

#endif
