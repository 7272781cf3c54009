/* NPP on colour, two inputs, geometry and masks. */
#include "ways.h"

static NppiRect whole(NppiSize size)
{
    return (NppiRect){0, 0, size.width, size.height};
}

static NppiSize result_size(const rivals *npp)
{
    return (NppiSize){npp->result.width, npp->result.height};
}

static bool to_hsv(const rivals *npp, const void *in, void *out)
{
    return !nppiRGBToHSV_8u_AC4R_Ctx(in, npp->step, out, npp->step, npp->size, npp->context);
}

static bool difference_from_inverse(const rivals *npp, const void *in, void *out)
{
    return !nppiNot_8u_C4R_Ctx(in, npp->step, npp->middle, npp->middle_step, npp->size,
                               npp->context) &&
           !nppiAbsDiff_8u_C4R_Ctx(in, npp->step, npp->middle, npp->middle_step, out, npp->step,
                                   npp->size, npp->context);
}

static bool resize(const rivals *npp, const void *in, void *out)
{
    const NppiSize size = result_size(npp);
    return !nppiResize_8u_C4R_Ctx(in, npp->step, npp->size, whole(npp->size), out, 4 * size.width,
                                  size, whole(size), npp->setting, npp->context);
}

static bool resize_colours(const rivals *npp, const void *in, void *out)
{
    const NppiSize size = result_size(npp);
    return !nppiResize_8u_AC4R_Ctx(in, npp->step, npp->size, whole(npp->size), out, 4 * size.width,
                                   size, whole(size), npp->setting, npp->context);
}

static bool resize_by_factors(const rivals *npp, const void *in, void *out)
{
    const NppiSize size = result_size(npp);
    return !nppiResizeSqrPixel_8u_C4R_Ctx(
        in, npp->size, npp->step, whole(npp->size), out, 4 * size.width, whole(size),
        (double)size.width / npp->size.width, (double)size.height / npp->size.height, 0, 0,
        npp->setting, npp->context);
}

static bool mirror(const rivals *npp, const void *in, void *out)
{
    return !nppiMirror_8u_C4R_Ctx(in, npp->step, out, npp->step, npp->size, NPP_VERTICAL_AXIS,
                                  npp->context);
}

/* These two write nothing where the source does not reach, and so do a little less. */
static bool warp(const rivals *npp, const void *in, void *out)
{
    const NppiSize size = result_size(npp);
    return !nppiWarpPerspectiveBack_8u_C4R_Ctx(
        in, npp->size, npp->step, whole(npp->size), out, 4 * size.width, whole(size),
        (const double(*)[3])npp->result.to_source, NPPI_INTER_LINEAR, npp->context);
}

static bool warp_affine(const rivals *npp, const void *in, void *out)
{
    const NppiSize size = result_size(npp);
    return !nppiWarpAffineBack_8u_C4R_Ctx(
        in, npp->size, npp->step, whole(npp->size), out, 4 * size.width, whole(size),
        (const double(*)[3])npp->result.to_source, NPPI_INTER_LINEAR, npp->context);
}

static bool label(const rivals *npp, const void *in, void *out)
{
    return !nppiLabelMarkersUF_8u32u_C1R_Ctx((Npp8u *)in, npp->step, out, 4 * npp->size.width,
                                             npp->size, nppiNormInf, npp->scratch, npp->context);
}

static bool distance(const rivals *npp, const void *in, void *out)
{
    return !nppiDistanceTransformPBA_8u32f_C1R_Ctx((Npp8u *)in, npp->step, 0, 0, NULL, 0, NULL, 0,
                                                   NULL, 0, out, 4 * npp->size.width, npp->size,
                                                   npp->scratch, npp->context);
}

const way job_ways[JOBS][MOST_WAYS + 1] = {
    [JOB_HSV] = {{"RGBToHSV, with no range", to_hsv, NULL, false}},
    [JOB_DIFFERENCE] = {{"Not and AbsDiff", difference_from_inverse, NULL, false}},
    [JOB_RESIZE] = {{"Resize", resize, NULL, false},
                    {"Resize on AC4", resize_colours, NULL, false},
                    {"ResizeSqrPixel", resize_by_factors, NULL, false}},
    [JOB_FLIP] = {{"Mirror", mirror, NULL, false}},
    [JOB_ROTATE] = {{"WarpAffineBack", warp_affine, NULL, false},
                    {"WarpPerspectiveBack", warp, NULL, false}},
    [JOB_WARP] = {{"WarpPerspectiveBack", warp, NULL, false}},
    [JOB_OBJECTS] = {{"LabelMarkersUF, with no statistics", label, NULL, false}},
    [JOB_DISTANCE] = {{"DistanceTransformPBA", distance, NULL, false}},
};
