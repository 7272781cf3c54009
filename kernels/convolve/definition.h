/* convolve, to sharpen
 *
 * `bias + Σ kernel · src / divisor` in float32. The kernel is centred on the pixel and is not
 * flipped. With `-f`, numbers are separated by spaces and rows by `/`; in JSON it is an array of
 * rows. A weight of 0 leaves its pixel out, even if that is NaN. On signed samples the nominal
 * range moves to start where the kernel takes black.
 *
 * OpenCV: `filter2D(src, -1, kernel / divisor, delta=bias)`, within 1. Where divided weights run
 * to thousands and cancel, float32's rounding can part the two further.
 *
 * Example: `convolve=kernel=-1 -1 0/-1 0 1/0 1 1:bias=128` */
#include "kernels/common/portable.h"
#include "kernels/convolve/settings.h"

typedef fsc_convolve_settings settings;

/* Float sums depend on their order, so tuned code must keep this one. */
FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const int left = x - given->columns / 2;
    const int top = y - given->rows / 2;
    pixel sum = grey(given->bias, inside(&in->source, x, y).a);
    for (int row = 0; row < given->rows; row++) {
        for (int column = 0; column < given->columns; column++) {
            const pixel there = at(&in->source, left + column, top + row, given->border);
            const float tap = given->taps[row * given->columns + column];
            sum = tap != 0 ? add_scaled(sum, there, tap) : sum;
        }
    }
    return sum;
}
