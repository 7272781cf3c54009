// How the kernels that move pixels see their frames, which differ in size. A kernel is a template
// over one of these kinds of pixels: it loads all the values that it needs, then prepares them, and
// stores what it makes of them. No byte outside a row is touched.
#ifndef FSC_KERNELS_COMMON_MOVED_PIXELS_CUH
#define FSC_KERNELS_COMMON_MOVED_PIXELS_CUH

#include "kernels/common/deep_frames.cuh"

struct TwoFrames {
    PerFrame<const uint8_t> source;
    PerFrame<uint8_t> destination;
    ptrdiff_t source_stride;
    ptrdiff_t destination_stride;
    int source_width;
    int source_height;
    int width; // the destination's
    int height;

    explicit TwoFrames(const fsc_job &job)
        : source(pixels_of<const uint8_t>(job.source)), destination(pixels_of(job.destination)),
          source_stride(job.source.stride), destination_stride(job.destination.stride),
          source_width(job.source.width), source_height(job.source.height),
          width(job.destination.width), height(job.destination.height)
    {
    }

    // Unsigned coordinates, here and in `load`, need no sign spread over a second register.
    FSC_DEVICE const uint8_t *line(uint32_t y) const
    {
        return source + y * source_stride;
    }
};

template <typename Value>
FSC_DEVICE Value with_stored_nans(Value value)
{
    return value;
}

FSC_DEVICE float with_stored_nans(float value)
{
    return __uint_as_float(sample_of<float>(value));
}

FSC_DEVICE float4 with_stored_nans(float4 value)
{
    return make_float4(with_stored_nans(value.x), with_stored_nans(value.y),
                       with_stored_nans(value.z), with_stored_nans(value.w));
}

// Both frames have one format, and there is nothing to apply. `Stored` is uint8_t, uint16_t or
// float for grey, and uint32_t, uint2 or float4 for four channels of those.
template <typename Stored>
struct PlainPixels : TwoFrames {
    using Value = Stored;
    using TwoFrames::TwoFrames;

    FSC_DEVICE int source_pixel_bytes() const
    {
        return sizeof(Value);
    }

    FSC_DEVICE Value load(const uint8_t *row, uint32_t x) const
    {
        return __ldg(reinterpret_cast<const Value *>(row) + x);
    }

    template <int Count>
    FSC_DEVICE void prepare(Value (&)[Count]) const
    {
    }

    FSC_DEVICE void store(int x, int y, Value value) const
    {
        write(destination + y * destination_stride + x * sizeof value, with_stored_nans(value));
    }
};

// Any other job on 8 bits, seen as RGBA: it has points, grey at one end, or colour to weight by
// alpha.
struct FusedPixels : TwoFrames {
    using Value = uint32_t;
    Point before;
    Point after;
    bool from_grey;
    bool to_grey;
    bool weigh;

    FusedPixels(const fsc_cuda_job *launch, bool by_alpha)
        : TwoFrames(launch->job), before(point_of(launch->job.before, launch->device_before)),
          after(point_of(launch->job.after, launch->device_after)),
          from_grey(launch->job.source.channels == 1),
          to_grey(launch->job.destination.channels == 1), weigh(by_alpha)
    {
    }

    FSC_DEVICE int source_pixel_bytes() const
    {
        return from_grey ? 1 : 4;
    }

    FSC_DEVICE Value load(const uint8_t *row, uint32_t x) const
    {
        return from_grey ? __ldg(row + x) : __ldg(reinterpret_cast<const uint32_t *>(row) + x);
    }

    template <int Count>
    FSC_DEVICE void prepare(Value (&pixels)[Count]) const
    {
        uint32_t common_bits = ALPHA;
#pragma unroll
        for (Value &pixel : pixels) {
            pixel = from_grey ? spread_grey(pixel, 0) : pixel;
            common_bits &= pixel;
        }
        before.apply<Count>(pixels);
        if (weigh && common_bits != ALPHA) {
#pragma unroll
            for (Value &pixel : pixels) {
                pixel = premultiply(pixel);
            }
        }
    }

    FSC_DEVICE void store(int x, int y, Value pixel) const
    {
        pixel = weigh && pixel < ALPHA ? unpremultiply(pixel) : pixel;
        after.apply<1>(&pixel);
        uint8_t *row = destination + y * destination_stride;
        if (to_grey) {
            row[x] = static_cast<uint8_t>(pixel);
        } else {
            write(row + 4 * x, pixel);
        }
    }
};

// These call `run` with the job's kind of pixels.
template <typename Run>
int with_byte_pixels(const fsc_cuda_job *launch, bool weigh, Run run)
{
    const fsc_job &job = launch->job;
    if (weigh || job.source.channels != job.destination.channels ||
        !fsc_point_is_identity(job.before) || !fsc_point_is_identity(job.after)) {
        return run(FusedPixels(launch, weigh));
    }
    return job.source.channels == 1 ? run(PlainPixels<uint8_t>(job))
                                    : run(PlainPixels<uint32_t>(job));
}

template <typename Run>
int with_deep_grey_pixels(const fsc_cuda_job *launch, Run run)
{
    return has_floats(launch) ? run(PlainPixels<float>(launch->job))
                              : run(PlainPixels<uint16_t>(launch->job));
}

// A deep grey value as a float.
FSC_DEVICE float level_of(uint16_t value)
{
    return value_of<uint16_t>(value);
}

FSC_DEVICE float level_of(float value)
{
    return value;
}

// The level, saturated and rounded, in the low bits.
FSC_DEVICE uint32_t rounded_bits(float level, float full)
{
    return __float_as_uint(fminf(fmaxf(level, 0), full) + FLOAT_BIAS);
}

template <typename Value>
FSC_DEVICE Value rounded_to(float level)
{
    if constexpr (IS_FLOAT<Value>) {
        return level;
    } else {
        return static_cast<Value>(rounded_bits(level, (1 << 8 * sizeof(Value)) - 1));
    }
}

// Two pixels' reds and greens, and their blues and alphas, each channel's pair side by side.
FSC_DEVICE uint2 paired_channels(uint32_t left, uint32_t right)
{
    return make_uint2(__byte_perm(left, right, 0x5140), __byte_perm(left, right, 0x7362));
}

// Adds a channel's pair to `sum`, times the two halves of `weights`.
FSC_DEVICE uint32_t add_pair(uint2 pairs, int channel, uint32_t weights, uint32_t sum)
{
    const uint32_t word = channel < 2 ? pairs.x : pairs.y;
    return channel % 2 == 0 ? __dp2a_lo(weights, word, sum) : __dp2a_hi(weights, word, sum);
}

#endif
