// HSV on CUDA, and a kernel from colours to grey, which channel and hsv_range share.
#ifndef FSC_KERNELS_CHANNEL_HSV_CUH
#define FSC_KERNELS_CHANNEL_HSV_CUH

#include "kernels/common/strip.cuh"

struct Hsv {
    int hue;
    int saturation;
    int value;
};

// As hsv.h's `scaled`, with no table and no integer division. Adding 3072 rounds the ratio to
// 4096ths, from whose halves it is too far for the quotient's error to matter; the rest is exact.
FSC_DEVICE int scaled_in_floats(float part, float scale, float whole)
{
    constexpr float signed_bias = 1.5F * FLOAT_BIAS;
    const float ratio = __fdividef(scale, fmaxf(whole, 1)) + 3072.0F - 3072.0F;
    return __float_as_uint(fmaf(part, ratio, 0x1p-13F) + signed_bias) -
           __float_as_uint(signed_bias);
}

FSC_DEVICE Hsv hsv_of_word(uint32_t pixel)
{
    const float red = biased_float(pixel, 0);
    const float green = biased_float(pixel, 1);
    const float blue = biased_float(pixel, 2);
    const float value = fmaxf(red, fmaxf(green, blue));
    const float spread = value - fminf(red, fminf(green, blue));
    const float by_green = fmaf(2, spread, blue - red);
    const float by_blue = fmaf(4, spread, red - green);
    const float by_others = value == green ? by_green : by_blue;
    const int hue = scaled_in_floats(value == red ? green - blue : by_others, 30, spread);
    return {hue < 0 ? hue + 180 : hue, scaled_in_floats(spread, 255, value - FLOAT_BIAS),
            static_cast<int>(__float_as_uint(value) & 255)};
}

// A `Rule` gives a pixel's grey, in its low byte.
template <typename Rule>
struct GreyWork {
    Frames frames;
    Rule rule;
};

constexpr int GREY_ROWS = 4;

// A strip with no halo: a lane takes a quad in each of a few rows.
template <typename Rule>
__global__ __launch_bounds__(STRIP_THREADS) void map_to_grey(const GreyWork<Rule> work)
{
    const Strip strip(GREY_ROWS, 0);
    if (!in_frame(work.frames, strip.x, strip.y)) {
        return;
    }
    Quad quads[GREY_ROWS];
    load_quads<GREY_ROWS>(work.frames.source, strip.x, strip.y, quads);
#pragma unroll
    for (int index = 0; index < 4 * GREY_ROWS; index++) {
        uint32_t &pixel = quads[index / 4].at[index % 4];
        pixel = work.rule(pixel);
    }
    store_levels<GREY_ROWS>(work.frames, strip.x, strip.y, quads);
}

template <typename Rule>
cudaError_t launch_to_grey(const fsc_cuda_job *job, Rule rule)
{
    const GreyWork<Rule> work = {frames_of(job), rule};
    return launch_strips(map_to_grey<Rule>, job, GREY_ROWS, 0, work);
}

#endif
