/* NPP on one channel of 16 bits or floats. */
#include "ways.h"

static void *moved(const rivals *npp, const void *pixels, int step, int x, int y)
{
    return (uint8_t *)pixels + (size_t)y * (size_t)step +
           (size_t)x * fsc_format_pixel_bytes(npp->format);
}

/* The arguments for functions that know no border, which keep `rows` from the top and the bottom
 * and RIVALS_MARGIN from the sides. */
#define WITHIN(in, in_step, out, out_step, rows)                                                   \
    moved(npp, in, in_step, RIVALS_MARGIN, rows), in_step,                                         \
        moved(npp, out, out_step, RIVALS_MARGIN, rows), out_step, (NppiSize)                       \
    {                                                                                              \
        npp->size.width - 2 * RIVALS_MARGIN, npp->size.height - 2 * (rows)                         \
    }
#define INSIDE WITHIN(in, npp->step, out, npp->step, RIVALS_MARGIN)
#define INSIDE_TO_MIDDLE                                                                           \
    WITHIN(in, npp->step, npp->middle, npp->middle_step, RIVALS_MARGIN - npp->radius)
#define INSIDE_FROM_MIDDLE WITHIN(npp->middle, npp->middle_step, out, npp->step, RIVALS_MARGIN)

/* As ON_GREY, for the functions whose name says that their taps are floats when samples are not. */
#define WITH_TAPS(name, ...)                                                                       \
    (!(npp->format == FSC_FORMAT_GREY16 ? nppi##name##32f_16u_C1R_Ctx(__VA_ARGS__, npp->context)   \
                                        : nppi##name##_32f_C1R_Ctx(__VA_ARGS__, npp->context)))
#define TAPS npp->taps, npp->mask.width, npp->radius

#define MAGNITUDE_TO(out, out_step)                                                                \
    in, npp->step, npp->size, origin, NULL, 0, NULL, 0, out, out_step, NULL, 0, npp->size,         \
        NPP_MASK_SIZE_3_X_3, nppiNormL2, BORDER, npp->context

/* From 16 bits NPP gives only floats. It is not charged for converting them. */
static bool sobel(const rivals *npp, const void *in, void *out)
{
    return npp->format == FSC_FORMAT_GREY16
               ? !nppiGradientVectorSobelBorder_16u32f_C1R_Ctx(
                     MAGNITUDE_TO(npp->middle, npp->middle_step))
               : !nppiGradientVectorSobelBorder_32f_C1R_Ctx(MAGNITUDE_TO(out, npp->step));
}

static bool deliver_sobel(const rivals *npp, const void *in, void *out)
{
    (void)in;
    return npp->format != FSC_FORMAT_GREY16 ||
           !nppiConvert_32f16u_C1R_Ctx(npp->middle, npp->middle_step, out, npp->step, npp->size,
                                       NPP_RND_NEAR, npp->context);
}

static bool box(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterBoxBorder, FRAMES, npp->mask, npp->anchor, BORDER);
}

static bool box_inside(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterBox, INSIDE, npp->mask, npp->anchor);
}

static bool box_advanced(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterBoxBorderAdvanced, FRAMES, npp->mask, npp->anchor, BORDER, npp->scratch);
}

static bool box_twice(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterBoxBorder, TO_MIDDLE, ONE_ROW, BORDER) &&
           ON_GREY(FilterBoxBorder, FROM_MIDDLE, ONE_COLUMN, BORDER);
}

static bool box_twice_inside(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterBox, INSIDE_TO_MIDDLE, ONE_ROW) &&
           ON_GREY(FilterBox, INSIDE_FROM_MIDDLE, ONE_COLUMN);
}

static bool gauss(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterGaussAdvancedBorder, FRAMES, npp->mask.width, npp->taps, BORDER);
}

static bool gauss_inside(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterGaussAdvanced, INSIDE, npp->mask.width, npp->taps);
}

static bool taps_twice(const rivals *npp, const void *in, void *out)
{
    return WITH_TAPS(FilterRowBorder, TO_MIDDLE, TAPS, BORDER) &&
           WITH_TAPS(FilterColumnBorder, FROM_MIDDLE, TAPS, BORDER);
}

static bool taps_twice_inside(const rivals *npp, const void *in, void *out)
{
    return WITH_TAPS(FilterRow, INSIDE_TO_MIDDLE, TAPS) &&
           WITH_TAPS(FilterColumn, INSIDE_FROM_MIDDLE, TAPS);
}

/* At radius 3 this one faults on floats in NPP 13.0, and on 16 bits it is slower than the next. */
static bool median(const rivals *npp, const void *in, void *out)
{
    return npp->radius < 3 &&
           ON_GREY(FilterMedianBorder, FRAMES, npp->mask, npp->anchor, npp->scratch, BORDER);
}

static bool median_inside(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterMedian, INSIDE, npp->mask, npp->anchor, npp->scratch);
}

static bool dilate(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(DilateBorder, FRAMES, npp->ones, npp->mask, npp->anchor, BORDER);
}

static bool maximum(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterMaxBorder, FRAMES, npp->mask, npp->anchor, BORDER);
}

static bool maximum_twice(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterMaxBorder, TO_MIDDLE, ONE_ROW, BORDER) &&
           ON_GREY(FilterMaxBorder, FROM_MIDDLE, ONE_COLUMN, BORDER);
}

static bool maximum_twice_inside(const rivals *npp, const void *in, void *out)
{
    return ON_GREY(FilterMax, INSIDE_TO_MIDDLE, ONE_ROW) &&
           ON_GREY(FilterMax, INSIDE_FROM_MIDDLE, ONE_COLUMN);
}

const way grey_ways[JOBS][MOST_WAYS + 1] = {
    [JOB_SOBEL] = {{"GradientVectorSobel", sobel, deliver_sobel, false}},
    [JOB_BOX] = {{"FilterBoxBorder", box, NULL, false},
                 {"FilterBox", box_inside, NULL, false},
                 {"FilterBoxBorderAdvanced", box_advanced, NULL, false},
                 {"FilterBoxBorder, 2 calls", box_twice, NULL, false},
                 {"FilterBox, 2 calls", box_twice_inside, NULL, false},
                 {"FilterRow and FilterColumn", taps_twice_inside, NULL, false}},
    [JOB_GAUSSIAN] = {{"FilterGaussAdvancedBorder", gauss, NULL, false},
                      {"FilterGaussAdvanced", gauss_inside, NULL, false},
                      {"FilterRowBorder and FilterColumnBorder", taps_twice, NULL, false},
                      {"FilterRow and FilterColumn", taps_twice_inside, NULL, false}},
    [JOB_MEDIAN] = {{"FilterMedianBorder", median, NULL, false},
                    {"FilterMedian", median_inside, NULL, false}},
    [JOB_DILATE] = {{"DilateBorder", dilate, NULL, false},
                    {"FilterMaxBorder", maximum, NULL, false},
                    {"FilterMaxBorder, 2 calls", maximum_twice, NULL, false},
                    {"FilterMax, 2 calls", maximum_twice_inside, NULL, false}},
};
