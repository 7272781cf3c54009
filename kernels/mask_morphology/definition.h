/* Several erosions and dilations of a mask, in turn. Morphology is lowered to this where its input
 * is known to be a mask, for which tuned code needs only one bit a pixel.
 *
 * Each step but the last leaves a byte for each pixel in one of the workspace's two halves. */
#include "kernels/common/portable.h"
#include "kernels/mask_morphology/settings.h"

#define HAS_STEPS

typedef fsc_mask_steps settings;

FUNCTION GLOBAL uint8_t *result_of_step(const operands *in, int step, int x, int y)
{
    return (GLOBAL uint8_t *)in->workspace + (size_t)(step % 2) * pixel_count(&in->source) +
           index_of(&in->source, x, y);
}

FUNCTION bool is_white_before(const operands *in, int step, int x, int y)
{
    return step == 0 ? inside(&in->source, x, y).r != 0 : *result_of_step(in, step - 1, x, y) != 0;
}

/* One black pixel in the shape decides an erosion, and one white pixel a dilation. */
FUNCTION bool is_white_after(const operands *in, GLOBAL const settings *given, int step, int x,
                             int y)
{
    GLOBAL const fsc_mask_step *shape = given->steps + step;
    const bool deciding = !shape->erode;
    const int last_row = fsc_min(y + shape->rows, in->source.height - 1);
    for (int row = fsc_max(y - shape->rows, 0); row <= last_row; row++) {
        const int reach = shape->half_widths[abs(row - y)];
        const int last_column = fsc_min(x + reach, in->source.width - 1);
        for (int column = fsc_max(x - reach, 0); column <= last_column; column++) {
            if (is_white_before(in, step, column, row) == deciding) {
                return deciding;
            }
        }
    }
    return !deciding;
}

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_extent pixels = {in->source.width, in->source.height};
    fsc_schedule schedule = no_steps();
    schedule.workspace_bytes = (size_t)fsc_min(given->count - 1, 2) * pixel_count(&in->source);
    for (int step = 0; step < given->count - 1; step++) {
        schedule.steps[step] = pixels;
    }
    return schedule;
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    *result_of_step(in, step, x, y) = is_white_after(in, given, step, x, y);
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    return black_or_white(in, is_white_after(in, given, given->count - 1, x, y),
                          inside(&in->source, x, y).a);
}
