// combine and blend on 16 bits or floats, where all three frames have one layout. Rows are
// then plain runs of samples, laid over threads as deep_pairs.cuh says.
#include "kernels/arithmetic/frames.h"
#include "kernels/arithmetic/modes.cuh"
#include "kernels/common/deep_pairs.cuh"

namespace
{

using Work = DeepPairWork<fsc_arithmetic_settings>;

template <typename Sample, bool HasAlpha>
__global__ __launch_bounds__(DEEP_PAIR_THREADS) void combine_samples(const Work work)
{
    constexpr int count = SAMPLES_AT_ONCE<Sample>;
    int x, y;
    if (!work.find_start<Sample>(x, y)) {
        return;
    }
    SampleVector<Sample> first[DEEP_PAIR_ROWS];
    SampleVector<Sample> second[DEEP_PAIR_ROWS];
    SampleVector<Sample> results[DEEP_PAIR_ROWS] = {};
#pragma unroll
    for (int row = 0; row < DEEP_PAIR_ROWS; row++) {
        first[row] = work.source.load<Sample, count>(x, y + row);
        second[row] = work.second.load<Sample, count>(x, y + row);
    }
    with_known_mode(work.given, [&](fsc_arithmetic_settings given) {
#pragma unroll
        for (int place = 0; place < DEEP_PAIR_ROWS * count; place++) {
            const int row = place / count;
            const int index = place % count;
            const float here = value_of<Sample>(first[row][index]);
            const float value = fsc_combined(given, here, value_of<Sample>(second[row][index]));
            results[row].put(index,
                             clamped_sample_of<Sample>(HasAlpha && index % 4 == 3 ? here : value));
        }
    });
#pragma unroll
    for (int row = 0; row < DEEP_PAIR_ROWS; row++) {
        work.destination.store(x, y + row, results[row]);
    }
}

bool takes(const fsc_job *job)
{
    return job->source.sample != FSC_SAMPLE_U8 && fsc_has_like_frames(job);
}

template <typename Sample>
int launch_on(const fsc_cuda_job *job)
{
    const bool alpha = job->job.source.channels == 4;
    return launch_deep_pairs(alpha ? combine_samples<Sample, true> : combine_samples<Sample, false>,
                             job, settings_of<fsc_arithmetic_settings>(job));
}

int launch_arithmetic(const fsc_cuda_job *job)
{
    return has_floats(job) ? launch_on<float>(job) : launch_on<uint16_t>(job);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_arithmetic_deep_cuda = {launch_arithmetic, nullptr, takes};
