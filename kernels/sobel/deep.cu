// Sobel on one deep channel, as a 3x3 strip. Each row's difference and smoothed sum are found once.
#include "kernels/common/deep_strip.cuh"
#include "kernels/sobel/length.h"
#include "kernels/sobel/settings.h"

namespace
{

template <typename SampleType, bool BothAxes>
struct Sobel {
    using Sample = SampleType;
    struct Row {
        float difference;
        float sum;
    };
    static constexpr bool TAKES_PAIRS = false;
    fsc_axis axis;

    FSC_DEVICE static float open(uint32_t sample)
    {
        return value_of<Sample>(sample);
    }

    FSC_DEVICE static Row across(float left, float middle, float right)
    {
        return {right - left, plus_twice(left + right, middle)};
    }

    FSC_DEVICE uint32_t down(Row above, Row here, Row below) const
    {
        const float x = plus_twice(above.difference + below.difference, here.difference);
        const float y = below.sum - above.sum;
        if (!BothAxes) {
            return sample_of<Sample>(fabsf(axis == FSC_AXIS_X ? x : y));
        }
        return sample_of<Sample>(IS_FLOAT<Sample> ? fsc_length(x, y)
                                                  : root_of_whole(x * x + y * y));
    }

    // A fused add would hide the overflow of a doubled float.
    FSC_DEVICE static float plus_twice(float sum, float value)
    {
        return IS_FLOAT<Sample> ? sum + (value + value) : fmaf(value, 2, sum);
    }
};

template <typename Sample>
int launch_sobel_on(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_sobel_settings>(job);
    return settings.axis == FSC_AXIS_BOTH
               ? launch_three_by_three(job, settings.border, Sobel<Sample, true>{settings.axis})
               : launch_three_by_three(job, settings.border, Sobel<Sample, false>{settings.axis});
}

int launch_sobel(const fsc_cuda_job *job)
{
    return has_floats(job) ? launch_sobel_on<float>(job) : launch_sobel_on<uint16_t>(job);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_sobel_deep_cuda = {launch_sobel, nullptr, takes_deep_grey};
