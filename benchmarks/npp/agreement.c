#include "agreement.h"

#include <math.h>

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
    [JOB_GAUSSIAN] = {2, 1e-3}, [JOB_MEDIAN] = {0, 0},       [JOB_DILATE] = {0, 0},
    [JOB_TABLE] = {0, 0},       [JOB_THRESHOLD] = {0, 0.01}, [JOB_EDGE_CHAIN] = {0, 0.005},
};

static int level_at(const fsc_frame *frame, int x, int y, int channel)
{
    return ((const uint8_t *)frame->pixels)[(size_t)y * frame->stride + (size_t)(4 * x + channel)];
}

/* NPP's bilateral is not OpenCV's: its window is square, each colour has its own weights, and it
 * rounds down. It is held to that, along a diagonal. */
static double bilateral_excess(int radius, const fsc_frame *source, const fsc_frame *found)
{
    const double tolerance = 1.01;
    double largest = 0;
    for (int at = radius; at < source->height - radius && at < source->width - radius; at++) {
        const int channel = at % 3;
        double sum = 0;
        double weights = 0;
        for (int dy = -radius; dy <= radius; dy++) {
            for (int dx = -radius; dx <= radius; dx++) {
                const int level = level_at(source, at + dx, at + dy, channel);
                const double apart = hypot(dx, dy) / RIVALS_SIGMA_SPACE;
                const double unlike =
                    (double)(level - level_at(source, at, at, channel)) / RIVALS_SIGMA_COLOUR;
                const double weight = exp(-(apart * apart + unlike * unlike) / 2);
                sum += weight * level;
                weights += weight;
            }
        }
        largest = fmax(largest, fabs(sum / weights - level_at(found, at, at, channel)));
    }
    return largest / tolerance;
}

/* NPP's Canny keeps weak edges that lead to no strong one, and so does less. It must find nearly
 * all of ours, and may add only so many. */
static double canny_excess(const fsc_frame *expected, const fsc_frame *found)
{
    const double most_missed = 0.01; /* of our edges */
    const double most_added = 0.1;   /* of the pixels */
    double counts[2][2] = {{0}};
    for (int y = 0; y < found->height; y++) {
        for (int x = 0; x < found->width; x++) {
            counts[level_at(expected, x, y, 0) > 0][level_at(found, x, y, 0) > 0]++;
        }
    }
    return fmax(counts[1][0] / (counts[1][0] + counts[1][1] + 1) / most_missed,
                counts[0][1] / found->width / found->height / most_added);
}

double agreement_excess(const row *line, const fsc_frame *source, const fsc_frame *expected,
                        const fsc_frame *found)
{
    const job kind = line->kind;
    if (kind == JOB_BILATERAL) {
        return bilateral_excess(line->size, source, found);
    }
    if (kind == JOB_CANNY) {
        return canny_excess(expected, found);
    }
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
