/* threshold, to make a mask
 *
 * White where the luma is above the level, and black elsewhere. Otsu's level is the first that
 * maximises the variance between the two classes, and 0 on a flat image.
 *
 * OpenCV: `threshold(luma, level, 255, THRESH_BINARY)`, with `THRESH_OTSU` if asked
 *
 * Example: `threshold=otsu=true` */
#include "kernels/common/portable.h"
#include "kernels/threshold/otsu.h"

#define HAS_STEPS

typedef struct settings {
    int level;
    int otsu;
} settings;

typedef struct findings {
    uint32_t counts[256];
    int level;
} findings;

enum { COUNT, CHOOSE_LEVEL };

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_schedule schedule = {sizeof(findings),
                                   {{in->source.width, in->source.height}, {1, 1}}};
    return given->otsu ? schedule : no_steps();
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    GLOBAL findings *found = (GLOBAL findings *)in->workspace;
    if (step == COUNT) {
        shared_add(found->counts + (int)luma(&in->source, inside(&in->source, x, y)), 1U);
    } else {
        found->level = fsc_otsu_level(found->counts, (uint32_t)pixel_count(&in->source));
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    const int level = given->otsu ? ((GLOBAL const findings *)in->workspace)->level : given->level;
    return black_or_white(in, luma(&in->source, here) > (float)level, here.a);
}
