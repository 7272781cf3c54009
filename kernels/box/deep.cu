// The box on one deep channel: a 3x3 strip, or sums of windows along each axis in turn. The largest
// square of 16-bit samples just fits a word, so those sums are exact.
#include "kernels/box/settings.h"
#include "kernels/common/deep_separable.cuh"
#include "kernels/common/deep_strip.cuh"
#include "kernels/common/windows.cuh"

namespace
{

// Divides by multiplying, after Robison: either the reciprocal rounded up is exact for every word,
// or the one rounded down is, once 1 is added to the word.
struct WholeMean {
    uint32_t bias;
    uint32_t reciprocal;
    int shift;

    explicit WholeMean(uint32_t area) : shift(ilogb(area))
    {
        const uint64_t scale = uint64_t{1} << (32 + shift);
        const bool rounds_up = area - scale % area <= 1U << shift;
        reciprocal = scale / area + rounds_up;
        bias = area / 2 + !rounds_up;
    }

    FSC_DEVICE uint32_t operator()(uint32_t sum) const
    {
        return __umulhi(sum + bias, reciprocal) >> shift;
    }
};

// Samples are summed times `scale`, a power of two below 1 / count, so that no sum overflows. One
// step of Newton's method corrects the product, so that a flat frame of 1 stays 1.
struct FloatMean {
    float scale;
    float area;
    float reciprocal;

    explicit FloatMean(uint32_t count)
        : scale(ldexpf(0.5F, -ilogb(count))), area(count * scale), reciprocal(1.0F / area)
    {
    }

    // Rounding may carry a mean of the largest floats past them.
    FSC_DEVICE static float within_floats(float value)
    {
        return fminf(fmaxf(value, -FLT_MAX), FLT_MAX);
    }

    FSC_DEVICE uint32_t operator()(float sum) const
    {
        const float rough = within_floats(sum * reciprocal);
        const float mean = within_floats(fmaf(fmaf(-rough, area, sum), reciprocal, rough));
        return fabsf(sum) <= FLT_MAX ? __float_as_uint(mean) : sample_of<float>(sum);
    }
};

template <typename SampleType>
struct Box {
    using Sample = SampleType;
    using Word = std::conditional_t<IS_FLOAT<Sample>, float, uint32_t>;
    using Row = Word;
    static constexpr bool TAKES_PAIRS = false;
    static constexpr Word NOTHING = 0;
    int radius;
    std::conditional_t<IS_FLOAT<Sample>, FloatMean, WholeMean> close;

    explicit Box(int given) : radius(given), close((2 * given + 1) * (2 * given + 1))
    {
    }

    template <typename Sum>
    FSC_DEVICE static Sum join(Sum first, Sum second)
    {
        return first + second;
    }

    FSC_DEVICE Word open(uint32_t sample) const
    {
        if constexpr (IS_FLOAT<Sample>) {
            return word_of<Word>(sample) * close.scale;
        } else {
            return sample;
        }
    }

    FSC_DEVICE void slide(const Word *line, Word (&sums)[RUN]) const
    {
        join_windows<Box, RUN>(line, 2 * radius + 1, sums);
    }

    FSC_DEVICE static Word across(Word left, Word middle, Word right)
    {
        return left + middle + right;
    }

    FSC_DEVICE uint32_t down(Word above, Word here, Word below) const
    {
        return close(above + here + below);
    }
};

template <typename Sample>
int launch_box_on(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_box_settings>(job);
    const Box<Sample> box(settings.radius);
    return settings.radius == 1 ? launch_three_by_three(job, settings.border, box)
                                : launch_separable(job, settings.border, box);
}

int launch_box(const fsc_cuda_job *job)
{
    return has_floats(job) ? launch_box_on<float>(job) : launch_box_on<uint16_t>(job);
}

size_t box_workspace(const fsc_job *job)
{
    return separable_workspace(job, static_cast<const fsc_box_settings *>(job->settings)->radius);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_box_deep_cuda = {launch_box, box_workspace, takes_deep_grey};
