/* NPP on 8-bit RGBA. Most functions come in two forms: C4R filters all four channels, and AC4R
 * leaves alpha alone, which is as good on an opaque frame. */
#include "ways.h"

/* The largest level that `levels=2.2,threshold` makes black. */
enum { HALF_BEFORE_GAMMA = 55, HALF = 127 };

/* Whether that function succeeds, in the form that the way asks for. */
#define ON_RGBA(name, ...)                                                                         \
    (!(npp->skips_alpha ? nppi##name##_8u_AC4R_Ctx(__VA_ARGS__, npp->context)                      \
                        : nppi##name##_8u_C4R_Ctx(__VA_ARGS__, npp->context)))

static bool to_grey(const rivals *npp, const uint8_t *in, int step)
{
    return !nppiRGBToGray_8u_AC4C1R_Ctx(in, step, npp->grey[0], npp->middle_step, npp->size,
                                        npp->context);
}

static bool from_grey(const rivals *npp, int which, uint8_t *out)
{
    return !nppiDup_8u_C1C4R_Ctx(npp->grey[which], npp->middle_step, out, npp->step, npp->size,
                                 npp->context);
}

static bool grey_sobel(const rivals *npp)
{
    int step = npp->middle_step;
    return !nppiGradientVectorSobelBorder_8u16s_C1R_Ctx(
               npp->grey[0], step, npp->size, origin, NULL, 0, NULL, 0, npp->magnitude, step, NULL,
               0, npp->size, NPP_MASK_SIZE_3_X_3, nppiNormL2, BORDER, npp->context) &&
           !nppiConvert_16s8u_C1R_Ctx(npp->magnitude, step, npp->grey[0], step, npp->size,
                                      npp->context);
}

static bool grey_threshold(const rivals *npp, uint8_t level)
{
    return !nppiCompareC_8u_C1R_Ctx(npp->grey[0], npp->middle_step, level, npp->grey[1],
                                    npp->middle_step, npp->size, NPP_CMP_GREATER, npp->context);
}

static bool sobel(const rivals *npp, const void *in, void *out)
{
    return to_grey(npp, in, npp->step) && grey_sobel(npp) && from_grey(npp, 0, out);
}

static bool box(const rivals *npp, const void *in, void *out)
{
    return ON_RGBA(FilterBoxBorder, FRAMES, npp->mask, npp->anchor, BORDER);
}

static bool box_advanced(const rivals *npp, const void *in, void *out)
{
    return !nppiFilterBoxBorderAdvanced_8u_C4R_Ctx(FRAMES, npp->mask, npp->anchor, BORDER,
                                                   npp->scratch, npp->context);
}

#define IN_TWO_PASSES(name)                                                                        \
    (ON_RGBA(name, TO_MIDDLE, ONE_ROW, BORDER) && ON_RGBA(name, FROM_MIDDLE, ONE_COLUMN, BORDER))

static bool box_twice(const rivals *npp, const void *in, void *out)
{
    return IN_TWO_PASSES(FilterBoxBorder);
}

static bool gauss_advanced(const rivals *npp, const void *in, void *out)
{
    return ON_RGBA(FilterGaussAdvancedBorder, FRAMES, npp->mask.width, npp->taps, BORDER);
}

static bool gauss_fixed(const rivals *npp, const void *in, void *out)
{
    NppiMaskSize mask = npp->radius == 3 ? NPP_MASK_SIZE_7_X_7 : NPP_MASK_SIZE_13_X_13;
    return (npp->radius == 3 || npp->radius == 6) &&
           ON_RGBA(FilterGaussBorder, FRAMES, mask, BORDER);
}

static bool gauss_twice(const rivals *npp, const void *in, void *out)
{
    return ON_RGBA(FilterRowBorder32f, TO_MIDDLE, npp->taps, npp->mask.width, npp->radius,
                   BORDER) &&
           ON_RGBA(FilterColumnBorder32f, FROM_MIDDLE, npp->taps, npp->mask.width, npp->radius,
                   BORDER);
}

/* At radius 7 this one faults here in NPP 13.0. Run alone, it takes 40 times as long as the next.
 */
static bool median(const rivals *npp, const void *in, void *out)
{
    return npp->radius < 7 &&
           ON_RGBA(FilterMedianBorder, FRAMES, npp->mask, npp->anchor, npp->scratch, BORDER);
}

/* Leaves out the border, so it does a little less than we do. */
static bool median_inside(const rivals *npp, const void *in, void *out)
{
    size_t inset = (size_t)npp->radius * (size_t)(npp->step + 4);
    NppiSize inside = {npp->size.width - 2 * npp->radius, npp->size.height - 2 * npp->radius};
    return ON_RGBA(FilterMedian, (const uint8_t *)in + inset, npp->step, (uint8_t *)out + inset,
                   npp->step, inside, npp->mask, npp->anchor, npp->scratch);
}

static bool dilate(const rivals *npp, const void *in, void *out)
{
    return npp->radius == 1
               ? ON_RGBA(Dilate3x3Border, FRAMES, BORDER)
               : ON_RGBA(DilateBorder, FRAMES, npp->ones, npp->mask, npp->anchor, BORDER);
}

static bool maximum(const rivals *npp, const void *in, void *out)
{
    return ON_RGBA(FilterMaxBorder, FRAMES, npp->mask, npp->anchor, BORDER);
}

static bool maximum_twice(const rivals *npp, const void *in, void *out)
{
    return IN_TWO_PASSES(FilterMaxBorder);
}

/* NPP has no RGBA bilateral, so it reads the same bytes as a narrower RGB frame. */
static bool bilateral(const rivals *npp, const void *in, void *out)
{
    return !nppiFilterBilateralGaussBorder_8u_C3R_Ctx(
        FRAMES, npp->radius, 1, RIVALS_SIGMA_COLOUR * RIVALS_SIGMA_COLOUR,
        RIVALS_SIGMA_SPACE * RIVALS_SIGMA_SPACE, BORDER, npp->context);
}

/* The same call, on the picture's real colours. */
static bool deliver_bilateral(const rivals *npp, const void *in, void *out)
{
    const int in_order[4] = {0, 1, 2, 3};
    return !nppiSwapChannels_8u_C4C3R_Ctx(in, npp->step, npp->grey[0], npp->step, npp->size,
                                          in_order, npp->context) &&
           bilateral(npp, npp->grey[0], npp->grey[1]) &&
           !nppiSwapChannels_8u_C3C4R_Ctx(npp->grey[1], npp->step, out, npp->step, npp->size,
                                          in_order, UINT8_MAX, npp->context);
}

static bool canny(const rivals *npp, const void *in, void *out)
{
    return to_grey(npp, in, npp->step) &&
           !nppiFilterCannyBorder_8u_C1R_Ctx(
               FROM_TO(npp->grey[0], npp->middle_step, npp->grey[1], npp->middle_step),
               NPP_FILTER_SOBEL, NPP_MASK_SIZE_3_X_3, 50, 150, nppiNormL1, BORDER, npp->scratch,
               npp->context) &&
           from_grey(npp, 1, out);
}

static bool palette(const rivals *npp, const void *in, void *out)
{
    const Npp8u *tables[4] = {npp->table, npp->table, npp->table, npp->table};
    return ON_RGBA(LUTPalette, in, npp->step, out, npp->step, npp->size, tables, 8);
}

static bool threshold(const rivals *npp, const void *in, void *out)
{
    return to_grey(npp, in, npp->step) && grey_threshold(npp, HALF_BEFORE_GAMMA) &&
           from_grey(npp, 1, out);
}

static bool edge_chain(const rivals *npp, const void *in, void *out, way_function blur)
{
    return blur(npp, in, out) && to_grey(npp, out, npp->step) && grey_sobel(npp) &&
           grey_threshold(npp, HALF) && from_grey(npp, 1, out);
}

static bool edges_advanced(const rivals *npp, const void *in, void *out)
{
    return edge_chain(npp, in, out, gauss_advanced);
}

static bool edges_twice(const rivals *npp, const void *in, void *out)
{
    return edge_chain(npp, in, out, gauss_twice);
}

#define BOTH_FORMS(name, run)                                                                      \
    {name, run, NULL, false},                                                                      \
    {                                                                                              \
        name " on AC4", run, NULL, true                                                            \
    }

const way rgba_ways[JOBS][MOST_WAYS + 1] = {
    [JOB_SOBEL] = {{"GradientVectorSobel, 4 calls", sobel, NULL, false}},
    [JOB_BOX] = {BOTH_FORMS("FilterBox", box),
                 BOTH_FORMS("FilterBox twice", box_twice),
                 {"FilterBoxAdvanced", box_advanced, NULL, false}},
    [JOB_GAUSSIAN] = {BOTH_FORMS("FilterGaussAdvanced", gauss_advanced),
                      BOTH_FORMS("FilterGauss", gauss_fixed),
                      BOTH_FORMS("FilterRow and FilterColumn", gauss_twice)},
    [JOB_MEDIAN] = {BOTH_FORMS("FilterMedianBorder", median),
                    BOTH_FORMS("FilterMedian", median_inside)},
    [JOB_DILATE] = {BOTH_FORMS("Dilate", dilate), BOTH_FORMS("FilterMax", maximum),
                    BOTH_FORMS("FilterMax twice", maximum_twice)},
    [JOB_BILATERAL] = {{"FilterBilateralGauss on RGB", bilateral, deliver_bilateral, false}},
    [JOB_CANNY] = {{"FilterCanny, 3 calls", canny, NULL, false}},
    [JOB_TABLE] = {BOTH_FORMS("LUTPalette", palette)},
    [JOB_THRESHOLD] = {{"CompareC, 3 calls", threshold, NULL, false}},
    [JOB_EDGE_CHAIN] = {BOTH_FORMS("6 calls, FilterGaussAdvanced first", edges_advanced),
                        BOTH_FORMS("7 calls, FilterRow first", edges_twice)},
};
