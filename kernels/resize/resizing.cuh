// Picks resize's kernel.
#ifndef FSC_KERNELS_RESIZE_RESIZING_CUH
#define FSC_KERNELS_RESIZE_RESIZING_CUH

#include "kernels/resize/pairs.cuh"
#include "kernels/resize/runs.cuh"
#include "kernels/resize/windows.cuh"

template <typename Pixels>
int launch_resize(const fsc_cuda_job *job, const Pixels &pixels)
{
    const ResizeWork<Pixels> work = {pixels, settings_of<fsc_resize_settings>(job)};
    const fsc_resize_settings &settings = work.settings;
    if (fsc_resize_mixes_pairs(settings.across.method)) {
        return launch_pairs(job, work);
    }
    const bool shares_sums = settings.across.scale < 1;
    return shares_sums || window_side(settings) > LARGEST_WINDOW ? launch_runs(job, work)
                                                                 : launch_windows(job, work);
}

#endif
