// The Gaussian on one deep channel, as a separable filter. A thread keeps RUN sums and the RUN
// words under the current tap in registers. The next tap needs one new word, which takes the place
// of the oldest, so one load feeds RUN multiply-adds, each in the definition's order. The weights
// are among the launch's parameters, where a whole warp reads one at no cost.
#include <algorithm>

#include "kernels/common/deep_separable.cuh"
#include "kernels/gaussian/settings.h"

namespace
{

static_assert(FSC_MAX_DEEP_GAUSSIAN_RADIUS <= LargeTile::LARGEST_RADIUS, "every radius has a tile");

template <typename SampleType>
struct Gaussian {
    using Sample = SampleType;
    using Word = float;
    int radius;
    float first_weight;
    alignas(8) float later_weights[2 * FSC_MAX_DEEP_GAUSSIAN_RADIUS];

    explicit Gaussian(const fsc_gaussian_settings &settings)
        : radius(settings.radius), first_weight(settings.weights[0]), later_weights()
    {
        std::copy_n(settings.weights + 1, 2 * radius, later_weights);
    }

    FSC_DEVICE static float open(uint32_t sample)
    {
        return value_of<Sample>(sample);
    }

    FSC_DEVICE static uint32_t close(float sum)
    {
        return sample_of<Sample>(sum);
    }

    FSC_DEVICE void slide(const float *line, float (&sums)[RUN]) const
    {
        float ring[RUN];
#pragma unroll
        for (int index = 0; index < RUN; index++) {
            ring[index] = line[index];
            sums[index] = fmaf(ring[index], first_weight, 0);
        }
        int done = 0;
        const auto add_tap = [&](int step) {
            ring[step] = line[RUN + done + step];
#pragma unroll
            for (int index = 0; index < RUN; index++) {
                sums[index] =
                    fmaf(ring[(step + 1 + index) % RUN], later_weights[done + step], sums[index]);
            }
        };
#pragma unroll 1
        for (; done + RUN <= 2 * radius; done += RUN) {
#pragma unroll
            for (int step = 0; step < RUN; step++) {
                add_tap(step);
            }
        }
        // Padding with zero weights would spread NaN and infinity past the radius.
#pragma unroll
        for (int step = 0; step < RUN - 2; step += 2) {
            if (done + step == 2 * radius) {
                return;
            }
            add_tap(step);
            add_tap(step + 1);
        }
    }
};

int launch_gaussian(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_gaussian_settings>(job);
    return has_floats(job) ? launch_separable(job, settings.border, Gaussian<float>(settings))
                           : launch_separable(job, settings.border, Gaussian<uint16_t>(settings));
}

size_t gaussian_workspace(const fsc_job *job)
{
    return separable_workspace(job,
                               static_cast<const fsc_gaussian_settings *>(job->settings)->radius);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_gaussian_deep_cuda = {launch_gaussian, gaussian_workspace,
                                                          takes_deep_grey};
