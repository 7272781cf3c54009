/* combine, to join two images
 *
 * Each colour of the input with the same colour of `with`, which is the source unless the stage
 * names another. `subtract` takes `with` from the input, and `difference` is the absolute value of
 * that. `multiply` by white changes nothing, nor does `divide`, which gives black where `with` is
 * black; both are worked out in float32. `min` and `max` give NaN if either sample is NaN. `and`,
 * `or` and `xor` work on bits, and refuse floats. On signed samples, sums and differences keep
 * their values, and the nominal range moves with them.
 *
 * OpenCV: `add`, `subtract`, `absdiff`, `multiply(src, with, scale=1 / white)`,
 * `divide(src, with, scale=white)`, `min`, `max`, `bitwise_and`, `bitwise_or` or `bitwise_xor`
 *
 * Example: `gaussian=3,combine=difference` */

/* blend, to join two images
 *
 * A mixture of the input and `with`: `fmaf(src, 1 − amount, with · amount)` in float32.
 *
 * OpenCV: `addWeighted(src, 1 - amount, with, amount, 0)`, to within 1
 *
 * Example: `sobel,blend=0.4` */
#include "kernels/arithmetic/combined.h"
#include "kernels/common/portable.h"

typedef fsc_arithmetic_settings settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel first = inside(&in->source, x, y);
    const pixel second = inside(&in->second, x, y);
    return rgba(fsc_combined(*given, first.r, second.r), fsc_combined(*given, first.g, second.g),
                fsc_combined(*given, first.b, second.b), first.a);
}
