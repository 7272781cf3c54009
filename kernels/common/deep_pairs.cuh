// The layout of per-pixel kernels with two inputs, on 16 bits or floats. A thread makes 16 bytes of
// each of a few rows, and has all its loads in flight before it uses the first. Those bytes move in
// one access where they are aligned and all in the row, and otherwise a sample at a time.
#ifndef FSC_KERNELS_COMMON_DEEP_PAIRS_CUH
#define FSC_KERNELS_COMMON_DEEP_PAIRS_CUH

#include "kernels/common/deep_frames.cuh"

constexpr int DEEP_PAIR_WARPS = 4;
constexpr int DEEP_PAIR_THREADS = DEEP_PAIR_WARPS * LANES;
constexpr int DEEP_PAIR_ROWS = 2;

template <typename Sample>
constexpr int SAMPLES_AT_ONCE = sizeof(uint4) / sizeof(Sample);

// A plane as rows of samples, with its channels interleaved.
struct SampleRows {
    PerFrame<uint8_t> pixels;
    ptrdiff_t stride;
    int length;
    int height;
    bool aligned;

    explicit SampleRows(const fsc_plane &plane)
        : pixels(pixels_of(plane)), stride(plane.stride), length(plane.width * plane.channels),
          height(plane.height), aligned(has_aligned_rows(plane, sizeof(uint4)))
    {
    }

    // Samples that lie side by side, in the words that one access moves.
    template <typename Sample, int Count>
    struct alignas(Count * sizeof(Sample)) Packed {
        static constexpr int BITS = 8 * sizeof(Sample);
        static constexpr int IN_WORD = 32 / BITS;
        uint32_t words[Count / IN_WORD];

        FSC_DEVICE uint32_t operator[](int index) const
        {
            return words[index / IN_WORD] >> index % IN_WORD * BITS & UINT32_MAX >> (32 - BITS);
        }

        // Takes the low bits of `sample`, in place of a zero.
        FSC_DEVICE void put(int index, uint32_t sample)
        {
            words[index / IN_WORD] |= (sample & UINT32_MAX >> (32 - BITS))
                                      << index % IN_WORD * BITS;
        }
    };

    template <typename Sample>
    using Bits = std::conditional_t<sizeof(Sample) == 1, uint8_t, BitsOf<Sample>>;

    // Outside the plane, these two give what is at its edge.
    template <typename Sample>
    FSC_DEVICE uint32_t sample(int x, int y) const
    {
        const uint8_t *line = pixels + min(max(y, 0), height - 1) * stride;
        return read<Bits<Sample>>(line + min(max(x, 0), length - 1) * sizeof(Sample));
    }

    // x is a multiple of `Count`.
    template <typename Sample, int Count>
    FSC_DEVICE Packed<Sample, Count> load(int x, int y) const
    {
        if (aligned && x + Count <= length) {
            const uint8_t *line = pixels + min(max(y, 0), height - 1) * stride;
            return read<Packed<Sample, Count>>(line + x * sizeof(Sample));
        }
        Packed<Sample, Count> samples = {};
#pragma unroll
        for (int index = 0; index < Count; index++) {
            samples.put(index, sample<Sample>(x + index, y));
        }
        return samples;
    }

    // Leaves out those that are outside the plane.
    template <typename Sample, int Count>
    FSC_DEVICE void store(int x, int y, const Packed<Sample, Count> &samples) const
    {
        if (y >= height) {
            return;
        }
        uint8_t *address = pixels + y * stride + x * sizeof(Sample);
        if (aligned && x + Count <= length) {
            write(address, samples);
            return;
        }
#pragma unroll
        for (int index = 0; index < Count; index++) {
            if (x + index < length) {
                write(address + index * sizeof(Sample), static_cast<Bits<Sample>>(samples[index]));
            }
        }
    }
};

template <typename Sample>
using SampleVector = SampleRows::Packed<Sample, SAMPLES_AT_ONCE<Sample>>;

template <typename Settings>
struct DeepPairWork {
    SampleRows source;
    SampleRows second;
    SampleRows destination;
    Settings given;

    // Finds this thread's first sample in the destination, if it has one.
    template <typename Sample>
    FSC_DEVICE bool find_start(int &x, int &y) const
    {
        x = (blockIdx.x * LANES + threadIdx.x) * SAMPLES_AT_ONCE<Sample>;
        y = (blockIdx.y * DEEP_PAIR_WARPS + threadIdx.y) * DEEP_PAIR_ROWS;
        return x < destination.length && y < destination.height;
    }
};

// As sample_of, for a value of either sign.
template <typename Sample>
FSC_DEVICE uint32_t clamped_sample_of(float value)
{
    return sample_of<Sample>(IS_FLOAT<Sample> ? value : fmaxf(value, 0));
}

template <typename Settings>
cudaError_t launch_deep_pairs(void (*kernel)(DeepPairWork<Settings>), const fsc_cuda_job *launched,
                              const Settings &given)
{
    const fsc_job &job = launched->job;
    const DeepPairWork<Settings> work = {SampleRows(job.source), SampleRows(job.second),
                                         SampleRows(job.destination), given};
    const int row_bytes = work.destination.length * fsc_sample_bytes(job.destination.sample);
    const dim3 grid(divide_up(row_bytes, LANES * sizeof(uint4)),
                    divide_up(job.destination.height, DEEP_PAIR_ROWS * DEEP_PAIR_WARPS));
    return launch_batch(kernel, launched, grid, dim3(LANES, DEEP_PAIR_WARPS), 0, work);
}

#endif
