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
#include "kernels/objects/components.h"

#define HAS_STEPS

typedef void settings;

enum { ALONG_COLUMNS, ALONG_ROWS };

/* The workspace holds each of these for every pixel. */
typedef struct findings {
    GLOBAL uint16_t *gaps;
    GLOBAL uint16_t *envelope;
    GLOBAL uint16_t *owners;
} findings;

FUNCTION findings findings_of_row(const operands *in, int y)
{
    const size_t pixels = pixel_count(&in->source);
    GLOBAL uint16_t *gaps = (GLOBAL uint16_t *)in->workspace + index_of(&in->source, 0, y);
    const findings row = {gaps, gaps + pixels, gaps + 2 * pixels};
    return row;
}

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_schedule schedule = {3 * sizeof(uint16_t) * pixel_count(&in->source),
                                   {{in->source.width, 1}, {1, in->source.height}}};
    return schedule;
}

FUNCTION void find_gaps(const operands *in, int x)
{
    uint16_t above = NO_ZERO;
    for (int y = 0; y < in->source.height; y++) {
        above = next_gap(above, !is_foreground(&in->source, x, y));
        findings_of_row(in, y).gaps[x] = above;
    }
    uint16_t below = NO_ZERO;
    for (int y = in->source.height - 1; y >= 0; y--) {
        GLOBAL uint16_t *gap = findings_of_row(in, y).gaps + x;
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
    const findings row = findings_of_row(in, y);
    const int count = find_envelope(row.gaps, 0, in->source.width, row.envelope);
    if (count > 0) {
        find_owners(row.gaps, row.envelope, count, 0, in->source.width, row.owners);
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const findings row = findings_of_row(in, y);
    const int owner = row.owners[x];
    return grey(row.gaps[owner] == NO_ZERO ? INFINITY : hypotenuse(x - owner, row.gaps[owner]),
                inside(&in->source, x, y).a);
}
