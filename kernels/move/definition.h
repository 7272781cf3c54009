/* crop, to change geometry
 *
 * A rectangle, cut to the image. One that starts outside the image is an error. Samples are copied
 * exactly, alpha and no-data included.
 *
 * NumPy: `src[y:y + height, x:x + width]`
 *
 * Example: `crop=90:40:150:120` */

/* flip, to change geometry
 *
 * A mirror image. `horizontal` swaps left and right. Samples are copied exactly.
 *
 * OpenCV: `flip(src, 1)`, with 0 for `vertical` and −1 for `both`
 *
 * Example: `flip` */
#include "kernels/common/portable.h"
#include "kernels/move/settings.h"

typedef fsc_move_settings settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    return inside(&in->source, fsc_walk_to(given->columns, given->transposed ? y : x),
                  fsc_walk_to(given->rows, given->transposed ? x : y));
}
