/* rotate, to change geometry
 *
 * Turns clockwise about the centre. A right angle copies samples exactly, unless `expand` is false
 * and the image would no longer fit. Any other turn is bilinear, on black, as `warp` is.
 *
 * OpenCV: `rotate(src, code)` for right angles, and `warpAffine` for others. That rounds positions
 * to 1/32 of a pixel, so the export interpolates in NumPy, to within 1.
 *
 * Example: `rotate=15` */

/* warp, to change geometry
 *
 * Straightens a quadrilateral, such as a photographed page: its corners, clockwise from the top
 * left, become the result's corner pixels. They may have fractions and lie outside the image, but
 * must make a convex shape. While all are 0 they are the image's own. A side of 0 is as long as the
 * longer of the two edges that become it, with the pixels at both ends.
 *
 * It is bilinear, and weights colour by alpha. Outside the image is black, which is opaque unless
 * the image has any transparency.
 *
 * OpenCV: `warpPerspective(src, getPerspectiveTransform(corners, corner_pixels), (width, height))`.
 * That rounds positions to 1/32 of a pixel, so the export interpolates in NumPy, to within 1.
 *
 * Example: `warp=70:20:240:35:290:190:10:170` */
#include "kernels/common/alpha.h"
#include "kernels/warp/settings.h"

#define HAS_STEPS

typedef fsc_warp_settings settings;

/* The step looks for transparency. The frame's `opaque` flag will not do, since it is only a hint,
 * and must change no byte. */
FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_schedule search = {sizeof(uint32_t), {{in->source.width, in->source.height}}};
    return given->weigh ? search : no_steps();
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    GLOBAL uint32_t *transparent = (GLOBAL uint32_t *)in->workspace;
    if (!shared_read(transparent) && inside(&in->source, x, y).a != in->source.full) {
        (void)shared_swap(transparent, 0U, 1U);
    }
}

FUNCTION pixel term(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const image *source = &in->source;
    if (x >= 0 && x < source->width && y >= 0 && y < source->height) {
        return given->weigh ? premultiplied(source, inside(source, x, y)) : inside(source, x, y);
    }
    const bool transparent = given->weigh && *(GLOBAL const uint32_t *)in->workspace;
    return transparent ? grey(0, 0) : grey(given->black, source->full);
}

FUNCTION float mixed(const image *of, fsc_warp_point position, float top_left, float top_right,
                     float bottom_left, float bottom_right)
{
    if (of->sample == FSC_SAMPLE_U8) {
        return (float)fsc_warp_byte(fsc_warp_weights(position.across, position.down),
                                    (uint32_t)top_left, (uint32_t)top_right, (uint32_t)bottom_left,
                                    (uint32_t)bottom_right);
    }
    return fsc_blend_square(top_left, top_right, bottom_left, bottom_right,
                            fsc_share_of(position.across), fsc_share_of(position.down),
                            !has_whole_samples(of));
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const image *source = &in->source;
    const fsc_warp_point position = fsc_warp_position(given->to_input, given->perspective, x, y);
    const pixel p = term(in, given, position.column, position.row);
    const pixel q = term(in, given, position.column + 1, position.row);
    const pixel r = term(in, given, position.column, position.row + 1);
    const pixel s = term(in, given, position.column + 1, position.row + 1);
    const pixel value = rgba(
        mixed(source, position, p.r, q.r, r.r, s.r), mixed(source, position, p.g, q.g, r.g, s.g),
        mixed(source, position, p.b, q.b, r.b, s.b), mixed(source, position, p.a, q.a, r.a, s.a));
    return given->weigh ? unpremultiplied(source, storable_pixel(source, value)) : value;
}
