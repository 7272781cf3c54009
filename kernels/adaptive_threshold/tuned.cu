// The adaptive threshold, on the separable kernel.
#include "kernels/adaptive_threshold/settings.h"
#include "kernels/common/frames.cuh"
#include "kernels/common/separable.h"

namespace
{

int launch_adaptive(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_adaptive_settings>(job);
    Separable filter = {};
    filter.radius = settings.radius;
    filter.border = FSC_BORDER_REPLICATE;
    filter.finish = Finish::Threshold;
    filter.offset = static_cast<int>(settings.offset);
    if (settings.gaussian) {
        filter.device_wide_taps =
            static_cast<const fsc_adaptive_settings *>(job->device_settings)->taps;
        filter.tap_bits = FSC_TAP_BITS;
        filter.row_bits = FSC_ROW_MEAN_BITS;
    }
    return launch_separable(job, filter);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_adaptive_threshold_cuda = {launch_adaptive};
