/* gaussian as a fast form. */
#include "kernels/gaussian/weighing.h"

FUNCTION terms terms_inside(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel value = pixel_inside(&in->source, x, y);
    return FSC_CHANNELS == 4 ? premultiplied(&in->source, value) : value;
}

FUNCTION void put_terms(const operands *in, GLOBAL const settings *given, terms square, int x,
                        int y)
{
    pixel mean = rounded_means(square);
    mean.a = SOURCE_IS_FLOATS ? mean.a / given->blur_of_one : mean.a;
    put_pixel(in, x, y, FSC_CHANNELS == 4 ? unpremultiplied(&in->source, mean) : mean);
}
