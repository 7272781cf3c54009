// A separable filter with byte taps, which gaussian, unsharp, adaptive threshold and the smaller
// boxes all are.
#ifndef FSC_KERNELS_COMMON_SEPARABLE_H
#define FSC_KERNELS_COMMON_SEPARABLE_H

#include "backends/cuda/code.h"

// What becomes of the blurred pixel.
enum class Finish { Blur, Unsharp, Threshold };

struct Separable {
    int radius;
    const uint8_t *device_taps; // summing to at most 256; null for a box, whose taps are all 1
    // For a threshold, in place of those: taps of two bytes, which sum to 2^tap_bits. The sums
    // along the rows are then rounded to `row_bits` fractional bits, at most 8.
    const uint32_t *device_wide_taps;
    int tap_bits;
    int row_bits;
    fsc_border border;
    Finish finish;
    bool premultiply;
    bool unpremultiply;
    float source_weight; // Unsharp
    float blur_weight;
    int offset; // Threshold
};

int launch_separable(const fsc_cuda_job *job, const Separable &filter);

#endif
