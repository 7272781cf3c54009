/* A mask's erosions and dilations as a fast form, on one bit a pixel. The first step packs the mask
 * into words, each step after it makes a new mask in the other half of the workspace, and the last
 * unpacks it. */
#include "kernels/common/forms/form.h"
#include "kernels/mask_morphology/settings.h"

typedef fsc_mask_steps settings;

enum { WORD = 32 };

FUNCTION int words_in_row(const image *of)
{
    return divided_up(of->width, WORD);
}

FUNCTION GLOBAL uint32_t *row_after(const operands *in, int step, int y)
{
    const size_t row = (size_t)(step % 2) * (size_t)in->source.height + (size_t)y;
    return (GLOBAL uint32_t *)in->workspace + row * (size_t)words_in_row(&in->source);
}

FUNCTION fsc_form_schedule plan_form(const operands *in, GLOBAL const settings *given,
                                     form_facts facts)
{
    const fsc_extent words = {words_in_row(&in->source), in->source.height};
    const fsc_extent pixels = {in->source.width, in->source.height};
    fsc_form_schedule schedule = declined();
    schedule.workspace_bytes = 2 * sizeof(uint32_t) * (size_t)words.width * (size_t)words.height;
    for (int step = 0; step <= given->count; step++) {
        schedule.steps[step] = words;
    }
    schedule.steps[given->count + 1] = pixels;
    return schedule;
}

FUNCTION uint32_t packed(const image *source, int word, int y)
{
    uint32_t bits = 0;
    for (int x = fsc_min(word * WORD + WORD, source->width) - 1; x >= word * WORD; x--) {
        bits = bits << 1 | (inside(source, x, y).r != 0);
    }
    return bits;
}

/* The pixels that decide a step: white for a dilation, black for an erosion, and none outside. */
FUNCTION uint64_t deciding(const operands *in, int step, uint32_t inverted, int word, int y)
{
    const int pixels = in->source.width - word * WORD;
    if (word < 0 || pixels <= 0 || y < 0 || y >= in->source.height) {
        return 0;
    }
    return (row_after(in, step - 1, y)[word] ^ inverted) & UINT32_MAX >> fsc_max(WORD - pixels, 0);
}

/* By Horner's rule: the widest row comes first, and all that is gathered so far spreads sideways by
 * as much as the next two rows are narrower. The word is held beside each of its neighbours. */
FUNCTION uint32_t reshaped(const operands *in, GLOBAL const fsc_mask_step *shape, int step,
                           int word, int y)
{
    const uint32_t inverted = shape->erode ? UINT32_MAX : 0;
    uint64_t from_left = 0;
    uint64_t from_right = 0;
    for (int dy = 0; dy <= shape->rows; dy++) {
        uint64_t both[3];
        UNROLLED
        for (int side = 0; side < 3; side++) {
            both[side] = deciding(in, step, inverted, word + side - 1, y - dy) |
                         deciding(in, step, inverted, word + side - 1, y + dy);
        }
        from_left |= both[1] << WORD | both[0];
        from_right |= both[2] << WORD | both[1];
        const int next_width = dy < shape->rows ? shape->half_widths[dy + 1] : 0;
        for (int width = shape->half_widths[dy]; width > next_width; width--) {
            from_left |= from_left << 1;
            from_right |= from_right >> 1;
        }
    }
    return (uint32_t)(from_left >> WORD | from_right) ^ inverted;
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    if (step == 0) {
        row_after(in, step, y)[x] = packed(&in->source, x, y);
    } else if (step <= given->count) {
        row_after(in, step, y)[x] = reshaped(in, given->steps + step - 1, step, x, y);
    } else {
        const bool white = row_after(in, step - 1, y)[x / WORD] >> x % WORD & 1;
        put(in, x, y, black_or_white(in, white, inside(&in->source, x, y).a));
    }
}
