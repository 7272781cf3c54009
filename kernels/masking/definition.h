/* mask, to apply a mask
 *
 * Keeps `with`, which is the source unless the stage names another, where the input's luma is
 * neither black nor NaN. The result has `with`'s type, units and alpha. A `transparent` pixel is
 * black, with an alpha of 0.
 *
 * OpenCV: `copyTo(with, mask)`
 *
 * Example: `threshold=otsu=true,mask` */

/* overlay, to apply a mask
 *
 * Paints `with` where the input's luma is neither black nor NaN. Each channel of the colour is
 * black or white. An `outline` is those of the pixels that have an unset one beside, above or below
 * them, so the frame's edge makes none. The result has `with`'s type, units and alpha.
 *
 * OpenCV: `addWeighted(with, 1 - opacity, colour, opacity, 0)` at those pixels
 *
 * Example: `canny,overlay=green` */
#include "kernels/common/portable.h"
#include "kernels/masking/settings.h"

/* The pass is `onto_second`, so its source is the stage's `with`, and its second input the mask. */
typedef fsc_masking_settings settings;

FUNCTION bool is_set(const image *mask, int x, int y)
{
    return fsc_is_set(luma(mask, at(mask, x, y, FSC_BORDER_REPLICATE)), mask->black);
}

FUNCTION bool is_painted(const image *mask, fsc_painted_area area, int x, int y)
{
    if (area != FSC_PAINT_OUTLINE) {
        return is_set(mask, x, y) == (area == FSC_PAINT_INSIDE);
    }
    return is_set(mask, x, y) && !(is_set(mask, x - 1, y) && is_set(mask, x + 1, y) &&
                                   is_set(mask, x, y - 1) && is_set(mask, x, y + 1));
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    if (!is_painted(&in->second, given->area, x, y)) {
        return here;
    }
    return rgba(fsc_painted(here.r, given->shown, given->paint[0]),
                fsc_painted(here.g, given->shown, given->paint[1]),
                fsc_painted(here.b, given->shown, given->paint[2]),
                given->clears_alpha ? 0 : here.a);
}
