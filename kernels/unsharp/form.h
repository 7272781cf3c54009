/* unsharp as a fast form. */
#include "kernels/gaussian/weighing.h"

FUNCTION terms terms_inside(const operands *in, GLOBAL const settings *given, int x, int y)
{
    return pixel_inside(&in->source, x, y);
}

FUNCTION void put_terms(const operands *in, GLOBAL const settings *given, terms square, int x,
                        int y)
{
    const pixel here = pixel_inside(&in->source, x, y);
    const pixel blur = rounded_means(square);
    const float weight = given->blur_weight;
    put_pixel(in, x, y,
              add_scaled(rgba(blur.r * weight, blur.g * weight, blur.b * weight, here.a), here,
                         given->source_weight));
}
