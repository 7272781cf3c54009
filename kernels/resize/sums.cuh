// The arithmetic of the area and cubic resizes on CUDA.
//
// Whole samples need no conversion: read as a float, an integer is a number of the smallest float's
// units. The weights down and across carry powers of two that together undo that, exactly.
#ifndef FSC_KERNELS_RESIZE_SUMS_CUH
#define FSC_KERNELS_RESIZE_SUMS_CUH

#include "kernels/resize/work.cuh"

template <typename Pixels>
struct Summing {
    using Value = typename Pixels::Value;
    static constexpr bool COLOUR = std::is_same_v<Value, uint32_t>;
    // Plain RGBA is opaque, so its alpha needs no sum.
    static constexpr int CHANNELS = !COLOUR ? 1 : (std::is_same_v<Pixels, FusedPixels> ? 4 : 3);
    static constexpr float DOWN_FACTOR = IS_FLOAT<Value> ? 1 : 0x1p126F;
    static constexpr float ACROSS_FACTOR = IS_FLOAT<Value> ? 1 : 0x1p23F;

    struct alignas(COLOUR ? 16 : 4) Sum {
        float at[COLOUR ? 4 : 1];
    };

    FSC_DEVICE static float weight_down(const fsc_taps &taps, int tap)
    {
        return tap < taps.count ? fsc_tap_weight(taps, tap) * DOWN_FACTOR : 0;
    }

    FSC_DEVICE static float weight_across(const fsc_taps &taps, int tap)
    {
        return tap < taps.count ? fsc_tap_weight(taps, tap) * ACROSS_FACTOR : 0;
    }

    // A tap past the end of its run has no weight, but among floats it could be a NaN.
    FSC_DEVICE static void add(Sum &sum, const Sum &term, float weight, bool in_run = true)
    {
#pragma unroll
        for (int channel = 0; channel < CHANNELS; channel++) {
            const float added = fmaf(term.at[channel], weight, sum.at[channel]);
            sum.at[channel] = in_run || !IS_FLOAT<Value> ? added : sum.at[channel];
        }
    }

    FSC_DEVICE static Sum term_of(Value value)
    {
        if constexpr (COLOUR) {
            return {{__uint_as_float(byte_of(value, 0)), __uint_as_float(byte_of(value, 1)),
                     __uint_as_float(byte_of(value, 2)), __uint_as_float(byte_of(value, 3))}};
        } else if constexpr (IS_FLOAT<Value>) {
            return {{value}};
        } else {
            return {{__uint_as_float(value)}};
        }
    }

    FSC_DEVICE static Value rounded(const Sum &sum)
    {
        if constexpr (COLOUR) {
            Quad bytes = {{0, 0, 0, 255}};
#pragma unroll
            for (int channel = 0; channel < CHANNELS; channel++) {
                bytes.at[channel] = rounded_bits(sum.at[channel], UINT8_MAX);
            }
            return gather_bytes(bytes);
        } else {
            return rounded_to<Value>(sum.at[0]);
        }
    }
};

#endif
