/* erode, to clean a mask
 *
 * Each colour's minimum within the shape, whose side is `2·radius + 1`. NaN is passed over,
 * unless the shape holds nothing else.
 *
 * OpenCV: `erode(src, getStructuringElement(shape, (side, side)))`
 *
 * Example: `erode=2` */

/* dilate, to clean a mask
 *
 * Each colour's maximum within the shape.
 *
 * OpenCV: `dilate(src, getStructuringElement(shape, (side, side)))`
 *
 * Example: `dilate=2:shape=ellipse` */

/* open, to clean a mask
 *
 * `erode`, then `dilate` with the same shape.
 *
 * OpenCV: `morphologyEx(src, MORPH_OPEN, element)`
 *
 * Example: `open=3` */

/* close, to clean a mask
 *
 * `dilate`, then `erode` with the same shape.
 *
 * OpenCV: `morphologyEx(src, MORPH_CLOSE, element)`
 *
 * Example: `close=3` */

/* tophat, to remove a background
 *
 * The input less its `open`: what is brighter than its surroundings, and too small to hold the
 * shape. On signed samples the nominal range moves to start at 0.
 *
 * OpenCV: `morphologyEx(src, MORPH_TOPHAT, element)`
 *
 * Example: `tophat=8` */

/* blackhat, to remove a background
 *
 * The input's `close` less the input: as `tophat`, for what is darker than its surroundings.
 *
 * OpenCV: `morphologyEx(src, MORPH_BLACKHAT, element)`
 *
 * Example: `blackhat=8` */
#include "kernels/common/portable.h"
#include "kernels/morphology/settings.h"

#define HAS_STEPS

typedef fsc_morphology_settings settings;

FUNCTION float pick(float first, float second, bool erode)
{
    if (isnan(first) || isnan(second)) {
        return isnan(first) ? second : first;
    }
    return (fsc_order_key(first) < fsc_order_key(second)) == erode ? first : second;
}

/* Each colour's minimum for an erosion, or its maximum, with the first pixel's alpha. */
FUNCTION pixel extreme(pixel first, pixel second, bool erode)
{
    return rgba(pick(first.r, second.r, erode), pick(first.g, second.g, erode),
                pick(first.b, second.b, erode), first.a);
}

FUNCTION pixel extreme_of_row(const image *source, int x, int y, int reach, bool erode)
{
    pixel found = inside(source, x, y);
    for (int dx = -reach; dx <= reach; dx++) {
        found = extreme(found, at(source, x + dx, y, FSC_BORDER_REPLICATE), erode);
    }
    return found;
}

/* A rectangle's rows all have one width, so one step finds each row's extreme for all of them. */
FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_schedule rows = {pixel_count(&in->source) * sizeof(pixel),
                               {{in->source.width, in->source.height}}};
    return given->rect ? rows : no_steps();
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    ((GLOBAL pixel *)in->workspace)[index_of(&in->source, x, y)] =
        extreme_of_row(&in->source, x, y, given->radius, given->erode);
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    pixel found = inside(&in->source, x, y);
    for (int dy = -given->radius; dy <= given->radius; dy++) {
        const int row = fsc_border_index(y + dy, in->source.height, FSC_BORDER_REPLICATE);
        const pixel of_row =
            given->rect
                ? ((GLOBAL const pixel *)in->workspace)[index_of(&in->source, x, row)]
                : extreme_of_row(&in->source, x, row, given->half_widths[abs(dy)], given->erode);
        found = extreme(found, of_row, given->erode);
    }
    return found;
}
