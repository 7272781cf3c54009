// One channel, of RGBA or of HSV.
#include "kernels/channel/hsv.cuh"
#include "kernels/channel/settings.h"

namespace
{

struct StoredChannel {
    int which;

    FSC_DEVICE uint32_t operator()(uint32_t pixel) const
    {
        return byte_of(pixel, which);
    }
};

struct HsvChannel {
    int which;

    FSC_DEVICE uint32_t operator()(uint32_t pixel) const
    {
        const Hsv colour = hsv_of_word(pixel);
        const int others = which == FSC_CHANNEL_SATURATION ? colour.saturation : colour.value;
        return which == FSC_CHANNEL_HUE ? colour.hue : others;
    }
};

int launch_channel(const fsc_cuda_job *job)
{
    const int which = settings_of<fsc_channel_settings>(job).which;
    return which <= FSC_CHANNEL_ALPHA ? launch_to_grey(job, StoredChannel{which})
                                      : launch_to_grey(job, HsvChannel{which});
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_channel_cuda = {launch_channel};
