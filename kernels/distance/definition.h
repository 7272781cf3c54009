/* distance, to measure a mask
 *
 * The exact Euclidean distance, in pixels, to the nearest pixel whose luma is black or NaN. The
 * frame's edge does not count as black, so an image with no such pixel gives infinity. The result
 * is floats with a nominal range of 0–255: a following `threshold=10` keeps what is more than 10
 * pixels deep, and `--depth same` saves the distances themselves.
 *
 * SciPy: `ndimage.distance_transform_edt(luma)`
 *
 * Example: `threshold=otsu=true,distance,normalize` */
#include "kernels/distance/envelope.h"

#define HAS_STEPS

typedef void settings;

enum { ALONG_COLUMNS, ALONG_ROWS };

/* The workspace holds each of these for every pixel. */
typedef struct findings {
    GLOBAL float *distances;
    GLOBAL uint16_t *gaps;
    GLOBAL uint16_t *envelopes;
} findings;

FUNCTION findings findings_from(const operands *in, int x, int y)
{
    const size_t pixels = pixel_count(&in->source);
    const size_t index = index_of(&in->source, x, y);
    GLOBAL float *distances = (GLOBAL float *)in->workspace;
    GLOBAL uint16_t *gaps = (GLOBAL uint16_t *)(distances + pixels);
    const findings found = {distances + index, gaps + index, gaps + pixels + index};
    return found;
}

FUNCTION bool is_zero(const image *source, int x, int y)
{
    const float level = luma(source, inside(source, x, y));
    return level == source->black || isnan(level);
}

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_schedule schedule = {pixel_count(&in->source) *
                                       (sizeof(float) + 2 * sizeof(uint16_t)),
                                   {{in->source.width, 1}, {1, in->source.height}}};
    return schedule;
}

FUNCTION void find_gaps(const operands *in, int x)
{
    uint16_t above = NO_ZERO;
    for (int y = 0; y < in->source.height; y++) {
        above = next_gap(above, is_zero(&in->source, x, y));
        *findings_from(in, x, y).gaps = above;
    }
    uint16_t below = NO_ZERO;
    for (int y = in->source.height - 1; y >= 0; y--) {
        GLOBAL uint16_t *gap = findings_from(in, x, y).gaps;
        below = next_gap(below, *gap == 0);
        *gap = below < *gap ? below : *gap;
    }
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    if (step == ALONG_COLUMNS) {
        find_gaps(in, x);
        return;
    }
    const findings row = findings_from(in, 0, y);
    const int count = find_envelope(row.gaps, 0, in->source.width, row.envelopes);
    walk_envelope(row.gaps, row.envelopes, count, 0, in->source.width, row.distances);
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    return grey(*findings_from(in, x, y).distances, inside(&in->source, x, y).a);
}
