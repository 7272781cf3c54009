// A range of colours: channel's HSV, compared with the limits.
#include "kernels/channel/hsv.cuh"
#include "kernels/hsv_range/settings.h"

namespace
{

// Unsigned numbers wrap as hues do, so one comparison serves a range that passes the end.
FSC_DEVICE bool is_within(uint32_t level, uint32_t low, uint32_t high)
{
    return level - low <= high - low;
}

struct ColourRange {
    fsc_hsv_range_settings limits;

    FSC_DEVICE uint32_t operator()(uint32_t pixel) const
    {
        const Hsv colour = hsv_of_word(pixel);
        const bool hue = is_within(colour.hue, limits.hue_low, limits.hue_high);
        const bool saturation =
            is_within(colour.saturation, limits.saturation_low, limits.saturation_high);
        const bool value = is_within(colour.value, limits.value_low, limits.value_high);
        return hue && saturation && value ? 255 : 0;
    }
};

int launch_range(const fsc_cuda_job *job)
{
    return launch_to_grey(job, ColourRange{settings_of<fsc_hsv_range_settings>(job)});
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_hsv_range_cuda = {launch_range};
