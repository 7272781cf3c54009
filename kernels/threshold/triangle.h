/* The triangle method's level, for the definition and the tuned code alike. Portable. */
#ifndef FSC_KERNELS_THRESHOLD_TRIANGLE_H
#define FSC_KERNELS_THRESHOLD_TRIANGLE_H

#include "base/arithmetic.h"

enum { FSC_TRIANGLE_BINS = 256 };

/* A line runs from the histogram's first peak to the end of its longer tail. The level is one bin
 * further out than the bin that is deepest under that line, so it is from -1 to 256.
 *
 * As in OpenCV, depths are measured from a parallel line through the histogram's edge, and the
 * outermost of equal ones wins. */
FSC_SHARED int fsc_triangle_level(FSC_GLOBAL const uint32_t *counts)
{
    const int top = FSC_TRIANGLE_BINS - 1;
    int first = top;
    int last = 0;
    int peak = 0;
    uint32_t height = 0;
    for (int bin = 0; bin <= top; bin++) {
        const uint32_t count = counts[bin];
        first = count > 0 ? fsc_min(first, bin) : first;
        last = count > 0 ? bin : last;
        peak = count > height ? bin : peak;
        height = count > height ? count : height;
    }
    first = fsc_max(first - 1, 0);
    last = fsc_min(last + 1, top);

    const bool tail_is_light = peak - first < last - peak;
    const int inwards = tail_is_light ? -1 : 1;
    const int end = tail_is_light ? last : first;
    const int length = (peak - end) * inwards;
    int deepest = end;
    double greatest_depth = 0;
    for (int step = 1; step <= length; step++) {
        const int bin = end + step * inwards;
        const int from_edge = tail_is_light ? top - bin : bin;
        const double depth = (double)height * from_edge - (double)length * counts[bin];
        deepest = depth > greatest_depth ? bin : deepest;
        greatest_depth = depth > greatest_depth ? depth : greatest_depth;
    }
    return deepest - inwards;
}

#endif
