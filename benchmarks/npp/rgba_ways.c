/* NPP on 8-bit RGBA. */
#include "ways.h"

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

static bool grey_threshold(const rivals *npp)
{
    return !nppiCompareC_8u_C1R_Ctx(npp->grey[0], npp->middle_step, 127, npp->grey[1],
                                    npp->middle_step, npp->size, NPP_CMP_GREATER, npp->context);
}

static bool sobel(const rivals *npp, const void *in, void *out)
{
    return to_grey(npp, in, npp->step) && grey_sobel(npp) && from_grey(npp, 0, out);
}

static bool box(const rivals *npp, const void *in, void *out)
{
    return !nppiFilterBoxBorder_8u_C4R_Ctx(FRAMES, npp->mask, npp->anchor, BORDER, npp->context);
}

static bool box_advanced(const rivals *npp, const void *in, void *out)
{
    return !nppiFilterBoxBorderAdvanced_8u_C4R_Ctx(FRAMES, npp->mask, npp->anchor, BORDER,
                                                   npp->scratch, npp->context);
}

#define IN_TWO_PASSES(function)                                                                    \
    (!function(TO_MIDDLE, ONE_ROW, BORDER, npp->context) &&                                        \
     !function(FROM_MIDDLE, ONE_COLUMN, BORDER, npp->context))

static bool box_twice(const rivals *npp, const void *in, void *out)
{
    return IN_TWO_PASSES(nppiFilterBoxBorder_8u_C4R_Ctx);
}

static bool gauss_advanced(const rivals *npp, const void *in, void *out)
{
    return !nppiFilterGaussAdvancedBorder_8u_C4R_Ctx(FRAMES, npp->mask.width, npp->taps, BORDER,
                                                     npp->context);
}

static bool gauss_fixed(const rivals *npp, const void *in, void *out)
{
    NppiMaskSize mask = npp->radius == 3 ? NPP_MASK_SIZE_7_X_7 : NPP_MASK_SIZE_13_X_13;
    return (npp->radius == 3 || npp->radius == 6) &&
           !nppiFilterGaussBorder_8u_C4R_Ctx(FRAMES, mask, BORDER, npp->context);
}

static bool gauss_twice(const rivals *npp, const void *in, void *out)
{
    return !nppiFilterRowBorder32f_8u_C4R_Ctx(TO_MIDDLE, npp->taps, npp->mask.width, npp->radius,
                                              BORDER, npp->context) &&
           !nppiFilterColumnBorder32f_8u_C4R_Ctx(FROM_MIDDLE, npp->taps, npp->mask.width,
                                                 npp->radius, BORDER, npp->context);
}

/* At radius 7 this one faults here in NPP 13.0. Run alone, it takes 40 times as long as the next.
 */
static bool median(const rivals *npp, const void *in, void *out)
{
    return npp->radius < 7 &&
           !nppiFilterMedianBorder_8u_C4R_Ctx(FRAMES, npp->mask, npp->anchor, npp->scratch, BORDER,
                                              npp->context);
}

/* Leaves out the border, so it does a little less than we do. */
static bool median_inside(const rivals *npp, const void *in, void *out)
{
    size_t inset = (size_t)npp->radius * (size_t)(npp->step + 4);
    NppiSize inside = {npp->size.width - 2 * npp->radius, npp->size.height - 2 * npp->radius};
    return !nppiFilterMedian_8u_C4R_Ctx((const uint8_t *)in + inset, npp->step, out, npp->step,
                                        inside, npp->mask, npp->anchor, npp->scratch, npp->context);
}

static bool dilate(const rivals *npp, const void *in, void *out)
{
    return npp->radius == 1 ? !nppiDilate3x3Border_8u_C4R_Ctx(FRAMES, BORDER, npp->context)
                            : !nppiDilateBorder_8u_C4R_Ctx(FRAMES, npp->ones, npp->mask,
                                                           npp->anchor, BORDER, npp->context);
}

static bool maximum(const rivals *npp, const void *in, void *out)
{
    return !nppiFilterMaxBorder_8u_C4R_Ctx(FRAMES, npp->mask, npp->anchor, BORDER, npp->context);
}

static bool maximum_twice(const rivals *npp, const void *in, void *out)
{
    return IN_TWO_PASSES(nppiFilterMaxBorder_8u_C4R_Ctx);
}

/* NPP has no RGBA bilateral, so it reads the same bytes as a narrower RGB frame. */
static bool bilateral(const rivals *npp, const void *in, void *out)
{
    return !nppiFilterBilateralGaussBorder_8u_C3R_Ctx(FRAMES, npp->radius, 1, 30 * 30, 3 * 3,
                                                      BORDER, npp->context);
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
    return !nppiLUTPalette_8u_C4R_Ctx(in, npp->step, out, npp->step, npp->size, tables, 8,
                                      npp->context);
}

static bool threshold(const rivals *npp, const void *in, void *out)
{
    return to_grey(npp, in, npp->step) && grey_threshold(npp) && from_grey(npp, 1, out);
}

static bool edge_chain(const rivals *npp, const void *in, void *out, way_function blur)
{
    return blur(npp, in, out) && to_grey(npp, out, npp->step) && grey_sobel(npp) &&
           grey_threshold(npp) && from_grey(npp, 1, out);
}

static bool edges_advanced(const rivals *npp, const void *in, void *out)
{
    return edge_chain(npp, in, out, gauss_advanced);
}

static bool edges_twice(const rivals *npp, const void *in, void *out)
{
    return edge_chain(npp, in, out, gauss_twice);
}

const way rgba_ways[JOBS][MOST_WAYS + 1] = {
    [JOB_SOBEL] = {{"GradientVectorSobel, 4 calls", sobel, NULL}},
    [JOB_BOX] = {{"FilterBox", box, NULL},
                 {"FilterBoxAdvanced", box_advanced, NULL},
                 {"FilterBox, 2 calls", box_twice, NULL}},
    [JOB_GAUSSIAN] = {{"FilterGaussAdvanced", gauss_advanced, NULL},
                      {"FilterGauss", gauss_fixed, NULL},
                      {"FilterRow32f and FilterColumn32f", gauss_twice, NULL}},
    [JOB_MEDIAN] = {{"FilterMedianBorder", median, NULL}, {"FilterMedian", median_inside, NULL}},
    [JOB_DILATE] = {{"Dilate", dilate, NULL},
                    {"FilterMax", maximum, NULL},
                    {"FilterMax, 2 calls", maximum_twice, NULL}},
    [JOB_BILATERAL] = {{"FilterBilateralGauss on RGB", bilateral, NULL}},
    [JOB_CANNY] = {{"FilterCanny, 3 calls", canny, NULL}},
    [JOB_TABLE] = {{"LUTPalette", palette, NULL}},
    [JOB_THRESHOLD] = {{"CompareC, 3 calls", threshold, NULL}},
    [JOB_EDGE_CHAIN] = {{"FilterGaussAdvanced and 5 calls", edges_advanced, NULL},
                        {"FilterRow32f and 6 calls", edges_twice, NULL}},
};
