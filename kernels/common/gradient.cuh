// The 3x3 Sobel gradient over a strip, in floats, which hold every value here exactly and leave
// the integer units to loading and packing.
#ifndef FSC_KERNELS_COMMON_GRADIENT_CUH
#define FSC_KERNELS_COMMON_GRADIENT_CUH

#include "kernels/common/pixel.cuh"

// A quad's four values, between its left and right neighbours.
struct Span {
    float at[6];

    FSC_DEVICE void fetch_neighbours()
    {
        at[0] = from_left(at[4]);
        at[5] = from_right(at[1]);
    }
};

constexpr int LUMA = -1;

// One channel of a quad, or its LUMA. The values are biased; the gradient takes only differences.
FSC_DEVICE Span span_of(const Quad &quad, int channel)
{
    Span span;
#pragma unroll
    for (int index = 0; index < 4; index++) {
        span.at[index + 1] = channel == LUMA ? biased_float(luma_word(quad.at[index]), LUMA_BYTE)
                                             : biased_float(quad.at[index], channel);
    }
    span.fetch_neighbours();
    return span;
}

FSC_DEVICE float2 gradient_at(const Span &above, const Span &level, const Span &below, int index)
{
    const auto across = [&](const Span &span) { return span.at[index + 2] - span.at[index]; };
    const auto down = [&](int step) { return below.at[index + step] - above.at[index + step]; };
    return make_float2(fmaf(2, across(level), across(above) + across(below)),
                       fmaf(2, down(1), down(0) + down(2)));
}

#endif
