#include "agreement.h"

#include "common/pictures.h"

/* NPP replicates the border that we reflect. */
enum { WIDEST_HALO = 127 };

/* On one channel, as a part of the nominal range: NPP rounds between its passes, and some of its
 * functions round down. */
static const double deep_tolerance = 1e-4;
/* Where pixels move, the mean in levels: NPP interpolates with weights of its own. */
static const double mean_tolerance = 2;

/* On RGBA8, the share of colours that may be off by more than so many levels. */
static const struct {
    int levels;
    double share;
} tolerances[JOB_HSV] = {
    [JOB_SOBEL] = {4, 1e-3}, /* its luma is rounded in another way */
    [JOB_BOX] = {2, 0},      /* it rounds down, once or twice */
    [JOB_GAUSSIAN] = {2, 1e-3},
    [JOB_MEDIAN] = {0, 0},
    [JOB_DILATE] = {0, 0},
    [JOB_BILATERAL] = {8, 0.02}, /* its window is square, and each colour has its own weights */
    [JOB_CANNY] = {0, 0.02},
    [JOB_TABLE] = {0, 0},
    [JOB_THRESHOLD] = {0, 0.01},
    [JOB_EDGE_CHAIN] = {0, 0.005},
};

double agreement_excess(job kind, const fsc_frame *expected, const fsc_frame *found)
{
    if (kind == JOB_HSV || kind == JOB_OBJECTS) {
        return 0;
    }
    if (kind > JOB_HSV) {
        return picture_mean_difference(expected, found) / mean_tolerance;
    }
    if (expected->format != FSC_FORMAT_RGBA8) {
        return picture_difference(expected, found, RIVALS_MARGIN) / deep_tolerance;
    }
    const double share =
        picture_share_beyond(expected, found, WIDEST_HALO, tolerances[kind].levels);
    return share > 0 ? share / tolerances[kind].share : 0;
}

bool agreement_of_objects(const fsc_objects *first, const fsc_objects *second)
{
    bool agree = fsc_objects_count(first) == fsc_objects_count(second);
    for (int index = 0; agree && index < fsc_objects_count(first); index++) {
        const fsc_object *one = fsc_objects_at(first, index);
        const fsc_object *other = fsc_objects_at(second, index);
        agree = one->area == other->area && one->centroid_x == other->centroid_x &&
                one->centroid_y == other->centroid_y && one->mean == other->mean;
    }
    return agree;
}
