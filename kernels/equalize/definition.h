/* equalize, to change tone
 *
 * Maps the luma by its cumulative histogram: `rint((cdf − h0) · 255 / (pixels − h0))`, where `h0`
 * is the count of the darkest level present. A flat image keeps its luma.
 *
 * OpenCV: `equalizeHist(luma)`
 *
 * Example: `equalize` */
#include "kernels/common/portable.h"
#include "kernels/equalize/table.h"

#define HAS_STEPS

typedef void settings;

typedef struct findings {
    uint32_t counts[256];
    uint8_t table[256];
} findings;

enum { COUNT, MAKE_TABLE };

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_schedule schedule = {sizeof(findings),
                                   {{in->source.width, in->source.height}, {1, 1}}};
    return schedule;
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    GLOBAL findings *found = (GLOBAL findings *)in->workspace;
    if (step == COUNT) {
        shared_add(found->counts + (int)luma(&in->source, inside(&in->source, x, y)), 1U);
    } else {
        fsc_equalize_table(found->counts, (uint32_t)pixel_count(&in->source), found->table);
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    return grey(((GLOBAL const findings *)in->workspace)->table[(int)luma(&in->source, here)],
                here.a);
}
