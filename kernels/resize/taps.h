/* Which columns or rows of the input make one of the result, and with what weights. The definition
 * and all tuned code call these, so every device rounds positions alike. Portable. */
#ifndef FSC_KERNELS_RESIZE_TAPS_H
#define FSC_KERNELS_RESIZE_TAPS_H

#include "kernels/common/blend.h"
#include "kernels/resize/settings.h"

/* Two neighbours, or the same pixel twice. */
typedef struct fsc_pair {
    int first;
    int second;
    float share;      /* the second's */
    uint32_t weights; /* for 8 bits, out of 2048: the first's in the low half */
} fsc_pair;

/* `count` pixels from `first`. A cubic's may start or end two pixels outside the input. */
typedef struct fsc_taps {
    int first;
    int count;
    float head;   /* the weight of the first, */
    float second; /* of the second, */
    float body;   /* of any others, */
    float tail;   /* and of the last, unless it is the first */
} fsc_taps;

FSC_SHARED int fsc_clamp_index(int index, int length)
{
    return fsc_max(0, fsc_min(index, length - 1));
}

FSC_SHARED float fsc_resize_centre(fsc_resize_axis axis, int index)
{
    return (float)((index + 0.5) * axis.scale - 0.5);
}

/* Past an end, a column is that end's pixel whole, but a row keeps its weights, as in OpenCV. */
FSC_SHARED fsc_pair fsc_resize_pair(fsc_resize_axis axis, int index, bool is_column)
{
    const float centre = fsc_resize_centre(axis, index);
    int whole = (int)floorf(centre);
    float share = centre - floorf(centre);
    if (axis.method == FSC_RESIZE_AREA_ENLARGED) {
        whole = (int)(index * axis.scale);
        const float overhang = (float)((index + 1) - (whole + 1) * axis.inverse);
        share = overhang > 0 ? overhang - floorf(overhang) : 0;
    }
    share = is_column && (whole < 0 || whole >= axis.length - 1) ? 0 : share;
    const fsc_pair pair = {
        fsc_clamp_index(whole, axis.length), fsc_clamp_index(whole + (share != 0), axis.length),
        share, (uint32_t)rintf((1 - share) * 2048) | (uint32_t)rintf(share * 2048) << 16};
    return pair;
}

/* OpenCV's fixed point for 8 bits: along a row, and then between two such sums. */
FSC_SHARED uint32_t fsc_mix_across(uint32_t first, uint32_t second, uint32_t weights)
{
    return (first * (weights & 0xFFFF) + second * (weights >> 16)) >> 4;
}

FSC_SHARED uint32_t fsc_mix_down(uint32_t upper, uint32_t lower, uint32_t weights)
{
    return ((upper * (weights & 0xFFFF) >> 16) + (lower * (weights >> 16) >> 16) + 2) >> 2;
}

/* Each pixel weighs as much as the result's covers of it. */
FSC_SHARED fsc_taps fsc_area_taps(fsc_resize_axis axis, int index)
{
    const double start = index * axis.scale;
    const double end = start + axis.scale;
    const int first = (int)(start + axis.sliver);
    const int last = fsc_min((int)ceil(end - axis.sliver), axis.length) - 1;
    const float whole = (float)axis.inverse;
    const fsc_taps taps = {first,
                           last - first + 1,
                           fminf((float)(first + 1 - start), 1) * whole,
                           whole,
                           whole,
                           fminf((float)(end - last), 1) * whole};
    return taps;
}

/* Keys's kernel with a = -0.75, as OpenCV evaluates it. On a pixel's centre it reads no other. */
FSC_SHARED fsc_taps fsc_cubic_taps(fsc_resize_axis axis, int index)
{
    const float centre = fsc_resize_centre(axis, index);
    const int whole = (int)floorf(centre);
    const float before = centre - floorf(centre);
    const float after = 1 - before;
    const float outer = before + 1;
    const float head = ((-0.75F * outer + 3.75F) * outer - 6) * outer + 3;
    const float second = (1.25F * before - 2.25F) * before * before + 1;
    const float third = (1.25F * after - 2.25F) * after * after + 1;
    const fsc_taps one = {whole, 1, 1, 0, 0, 0};
    const fsc_taps four = {whole - 1, 4, head, second, third, 1 - head - second - third};
    return before == 0 ? one : four;
}

FSC_SHARED fsc_taps fsc_resize_taps(fsc_resize_axis axis, int index)
{
    return axis.method == FSC_RESIZE_AREA ? fsc_area_taps(axis, index)
                                          : fsc_cubic_taps(axis, index);
}

FSC_SHARED float fsc_tap_weight(fsc_taps taps, int tap)
{
    const float inner = tap == 1 ? taps.second : taps.body;
    return tap == 0 ? taps.head : (tap == taps.count - 1 ? taps.tail : inner);
}

#endif
