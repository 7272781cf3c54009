// How the kernels for one channel of 16 bits or floats see their frames. A template's `Sample` is
// uint16_t or float, and either travels as the bits of a word. No byte outside a row is touched.
#ifndef FSC_KERNELS_COMMON_DEEP_FRAMES_CUH
#define FSC_KERNELS_COMMON_DEEP_FRAMES_CUH

#include <cstdlib>
#include <type_traits>

#include "kernels/common/frames.cuh"

template <typename Sample>
constexpr bool IS_FLOAT = std::is_same_v<Sample, float>;

template <typename Sample>
using BitsOf = std::conditional_t<sizeof(Sample) == 2, uint16_t, uint32_t>;

constexpr uint32_t SIGN = 0x80000000;
constexpr uint32_t STORED_NAN = 0x7FC00000;

struct DeepFrames {
    PerFrame<const uint8_t> source;
    PerFrame<uint8_t> destination;
    int source_stride; // in 32 bits, an address is one multiply-add
    int destination_stride;
    int width; // the source's
    int height;
    Axis columns;
    Axis rows;

    DeepFrames(const fsc_plane &from, const fsc_plane &to, fsc_border border)
        : source(pixels_of<const uint8_t>(from)), destination(pixels_of(to)),
          source_stride(from.stride), destination_stride(to.stride), width(from.width),
          height(from.height), columns(from.width, border), rows(from.height, border)
    {
    }

    explicit DeepFrames(const fsc_cuda_job *job, fsc_border border = FSC_BORDER_REPLICATE)
        : DeepFrames(job->job.source, job->job.destination, border)
    {
    }

    FSC_DEVICE const uint8_t *line(int y) const
    {
        return source + ptrdiff_t{y} * source_stride;
    }

    // The rows from y, which may lie beyond the border.
    template <int Count>
    FSC_DEVICE void find_rows(int y, int (&found)[Count]) const
    {
#pragma unroll
        for (int row = 0; row < Count; row++) {
            found[row] = y + row;
        }
        if (y < 0 || y + Count > height) {
#pragma unroll
            for (int &row : found) {
                row = rows(row);
            }
        }
    }

    template <typename Sample>
    FSC_DEVICE uint8_t *result_at(int x, int y) const
    {
        return destination + ptrdiff_t{y} * destination_stride + x * sizeof(Sample);
    }
};

template <typename Filter>
struct DeepWork {
    DeepFrames frames;
    Filter filter;
};

inline bool takes_deep_grey(const fsc_job *job)
{
    return fsc_job_is_deep_grey(job) && std::abs(job->source.stride) <= INT32_MAX &&
           std::abs(job->destination.stride) <= INT32_MAX;
}

inline bool has_floats(const fsc_cuda_job *job)
{
    return job->job.source.sample == FSC_SAMPLE_F32;
}

template <typename Sample>
FSC_DEVICE uint32_t load_sample(const uint8_t *line, int x)
{
    return __ldg(reinterpret_cast<const BitsOf<Sample> *>(line) + x);
}

// Stores the first `wanted` of `Count` samples down from x, y. A warp's lanes lie along the row.
template <typename Sample, int Count>
FSC_DEVICE void store_column(const DeepFrames &frames, int x, int y, int wanted,
                             const uint32_t (&samples)[Count])
{
    uint8_t *address = frames.result_at<Sample>(x, y);
    const auto store = [&](int row) {
        write(address, static_cast<BitsOf<Sample>>(samples[row]));
        address += frames.destination_stride;
    };
    if (wanted >= Count) {
#pragma unroll
        for (int row = 0; row < Count; row++) {
            store(row);
        }
        return;
    }
#pragma unroll
    for (int row = 0; row < Count - 1; row++) {
        if (row >= wanted) {
            return;
        }
        store(row);
    }
}

template <typename Sample>
FSC_DEVICE float value_of(uint32_t sample)
{
    return IS_FLOAT<Sample> ? __uint_as_float(sample)
                            : __uint_as_float(sample | __float_as_uint(FLOAT_BIAS)) - FLOAT_BIAS;
}

// What is stored for a result. For 16 bits that must not be negative, and only the low half counts.
template <typename Sample>
FSC_DEVICE uint32_t sample_of(float value)
{
    if (IS_FLOAT<Sample>) {
        return value == value ? __float_as_uint(value) : STORED_NAN;
    }
    return __float_as_uint(fminf(value, UINT16_MAX) + FLOAT_BIAS);
}

// A key is an unsigned integer that sorts as its sample does, with -0 below +0 and NaN above all.
// Flipping bits puts floats in order but for the negative NaNs, which come first. Subtracting their
// number wraps them round to the end.
constexpr uint32_t NEGATIVE_NANS = (1 << 23) - 1;

template <typename Sample>
FSC_DEVICE uint32_t key_of(uint32_t sample)
{
    const uint32_t if_negative = static_cast<int>(sample) >> 31;
    return IS_FLOAT<Sample> ? (sample ^ (if_negative | SIGN)) - NEGATIVE_NANS : sample;
}

// With the bits of `flipped` inverted.
template <typename Sample>
FSC_DEVICE uint32_t sample_of_key(uint32_t key, uint32_t flipped = 0)
{
    if (!IS_FLOAT<Sample>) {
        return key ^ flipped;
    }
    const uint32_t ordered = key + NEGATIVE_NANS;
    const uint32_t if_positive = static_cast<int>(ordered) >> 31;
    return sample_of<float>(__uint_as_float(ordered ^ (~if_positive | SIGN) ^ flipped));
}

#endif
