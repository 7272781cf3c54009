// mask and overlay on a grey or RGBA image of 16 bits or floats, with a grey mask of 8 bits or of
// the image's type. Threads are laid over the result as deep_pairs.cuh says, and each holds its
// part of the mask as one bit a pixel.
#include "kernels/common/deep_pairs.cuh"
#include "kernels/masking/settings.h"

namespace
{

struct Settings {
    fsc_masking_settings paint;
    float mask_black;
    bool widens; // the image is grey, and the result RGBA
};
using Work = DeepPairWork<Settings>;

// A bit for each of `Count` pixels from x, y.
template <typename Mask, int Count>
FSC_DEVICE uint32_t load_set(const Work &work, int x, int y)
{
    const auto bit = [&](uint32_t sample) -> uint32_t {
        return fsc_is_set(value_of<Mask>(sample), work.given.mask_black);
    };
    uint32_t bits = 0;
    if constexpr (Count > 1 && Count * sizeof(Mask) >= sizeof(uint32_t)) {
        const auto samples = work.second.load<Mask, Count>(x, y);
#pragma unroll
        for (int index = 0; index < Count; index++) {
            bits |= bit(samples[index]) << index;
        }
    } else {
#pragma unroll
        for (int index = 0; index < Count; index++) {
            bits |= bit(work.second.sample<Mask>(x + index, y)) << index;
        }
    }
    return bits;
}

template <typename Mask, int Count>
FSC_DEVICE uint32_t load_painted(const Work &work, int x, int y)
{
    const fsc_painted_area area = work.given.paint.area;
    const uint32_t set = load_set<Mask, Count>(work, x, y);
    if (area != FSC_PAINT_OUTLINE) {
        return area == FSC_PAINT_OUTSIDE ? ~set : set;
    }
    const uint32_t left = set << 1 | load_set<Mask, 1>(work, x - 1, y);
    const uint32_t right = set >> 1 | load_set<Mask, 1>(work, x + Count, y) << (Count - 1);
    return set & ~(left & right & load_set<Mask, Count>(work, x, y - 1) &
                   load_set<Mask, Count>(work, x, y + 1));
}

// The image's samples in the result's layout, from the result's sample x.
template <typename Sample, int Channels>
FSC_DEVICE SampleVector<Sample> load_image(const Work &work, int x, int y)
{
    if (Channels == 1 || !work.given.widens) {
        return work.source.load<Sample, SAMPLES_AT_ONCE<Sample>>(x, y);
    }
    const uint32_t opaque = IS_FLOAT<Sample> ? __float_as_uint(1.0F) : UINT16_MAX;
    SampleVector<Sample> samples = {};
#pragma unroll
    for (int index = 0; index < SAMPLES_AT_ONCE<Sample>; index++) {
        samples.put(index,
                    index % 4 == 3 ? opaque : work.source.sample<Sample>(x / 4 + index / 4, y));
    }
    return samples;
}

template <typename Sample, typename Mask, int Channels>
__global__ __launch_bounds__(DEEP_PAIR_THREADS) void paint_samples(const Work work)
{
    constexpr int count = SAMPLES_AT_ONCE<Sample>;
    const fsc_masking_settings &given = work.given.paint;
    int x, y;
    if (!work.find_start<Sample>(x, y)) {
        return;
    }
    SampleVector<Sample> image[DEEP_PAIR_ROWS];
    uint32_t painted[DEEP_PAIR_ROWS];
#pragma unroll
    for (int row = 0; row < DEEP_PAIR_ROWS; row++) {
        image[row] = load_image<Sample, Channels>(work, x, y + row);
    }
#pragma unroll
    for (int row = 0; row < DEEP_PAIR_ROWS; row++) {
        painted[row] = load_painted<Mask, count / Channels>(work, x / Channels, y + row);
    }
#pragma unroll
    for (int row = 0; row < DEEP_PAIR_ROWS; row++) {
        SampleVector<Sample> result = {};
#pragma unroll
        for (int index = 0; index < count; index++) {
            const int channel = index % Channels;
            const float here = value_of<Sample>(image[row][index]);
            const float covered = channel == 3
                                      ? (given.clears_alpha ? 0 : here)
                                      : fsc_painted(here, given.shown, given.paint[channel]);
            const bool chosen = painted[row] >> index / Channels & 1;
            result.put(index, clamped_sample_of<Sample>(chosen ? covered : here));
        }
        work.destination.store(x, y + row, result);
    }
}

bool takes(const fsc_job *job)
{
    const fsc_plane &image = job->source;
    const fsc_plane &mask = job->second;
    const fsc_layout layout = job->destination.layout;
    return image.sample != FSC_SAMPLE_U8 && mask.layout == FSC_LAYOUT_GREY &&
           (mask.sample == FSC_SAMPLE_U8 || mask.sample == image.sample) &&
           (layout == FSC_LAYOUT_GREY || layout == FSC_LAYOUT_RGBA) &&
           (image.layout == layout || image.layout == FSC_LAYOUT_GREY);
}

template <typename Sample, typename Mask>
int launch_with(const fsc_cuda_job *launched)
{
    const fsc_job &job = launched->job;
    const Settings given = {settings_of<fsc_masking_settings>(launched),
                            job.second.units.range.black,
                            job.source.channels < job.destination.channels};
    return launch_deep_pairs(job.destination.channels == 1 ? paint_samples<Sample, Mask, 1>
                                                           : paint_samples<Sample, Mask, 4>,
                             launched, given);
}

int launch_masking(const fsc_cuda_job *job)
{
    const bool bytes = job->job.second.sample == FSC_SAMPLE_U8;
    if (has_floats(job)) {
        return bytes ? launch_with<float, uint8_t>(job) : launch_with<float, float>(job);
    }
    return bytes ? launch_with<uint16_t, uint8_t>(job) : launch_with<uint16_t, uint16_t>(job);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_masking_deep_cuda = {launch_masking, nullptr, takes};
