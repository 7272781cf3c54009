/* Reading a row or a column for a run of pixels, from the source or from the rows that an earlier
 * step has kept in the workspace. Portable.
 *
 * The includer defines `settings` and `terms` before this: what the filter combines, for one pixel.
 * It also defines the two functions that are declared here. */
#ifndef FSC_KERNELS_COMMON_FORMS_LINES_H
#define FSC_KERNELS_COMMON_FORMS_LINES_H

#include "kernels/common/forms/keys.h"

FUNCTION terms terms_inside(const operands *in, GLOBAL const settings *given, int x, int y);
FUNCTION terms terms_of_kept(GLOBAL const settings *given, keys kept);

typedef struct line {
    int x; /* of the run's first pixel */
    int y;
    bool down;
    bool kept;
    int radius;
    fsc_border border;
} line;

/* A channel of what is kept has 16 bits for a source of 8, and otherwise 32. */
#if SOURCE_IS_BYTES
typedef uint16_t kept_channel;
#else
typedef uint32_t kept_channel;
#endif
enum { KEPT_CHANNELS = FSC_CHANNELS == 1 ? 1 : 4, TILE_RUNS = 4, TILE = TILE_RUNS * RUN };
typedef struct __attribute__((aligned(KEPT_CHANNELS * sizeof(kept_channel)))) kept_pixel {
    kept_channel of[KEPT_CHANNELS];
} kept_pixel;

FUNCTION size_t kept_row_length(const image *of)
{
    return (size_t)divided_up(of->width, TILE) * TILE;
}

FUNCTION size_t kept_bytes(const image *of, form_facts facts)
{
    const size_t channel = of->sample == FSC_SAMPLE_U8 ? 2 : 4;
    return kept_row_length(of) * (size_t)of->height * channel * (facts.channels == 1 ? 1 : 4);
}

/* Neighbouring items of a row store a run apart. So four runs are interleaved, which puts stores
 * that happen at once side by side:   a0 b0 c0 d0 a1 b1 c1 d1 ... a7 b7 c7 d7 */
FUNCTION GLOBAL kept_pixel *kept_at(const operands *in, uint32_t x, int y)
{
    const uint32_t place = x / TILE * TILE + x % RUN * TILE_RUNS + x / RUN % TILE_RUNS;
    return (GLOBAL kept_pixel *)in->workspace + place + (size_t)y * kept_row_length(&in->source);
}

FUNCTION void keep(const operands *in, int x, int y, keys value)
{
    kept_pixel kept = {{0}};
    UNROLLED
    for (int channel = 0; channel < FSC_CHANNELS; channel++) {
        kept.of[channel] = (kept_channel)value.of[channel];
    }
    *kept_at(in, (uint32_t)x, y) = kept;
}

/* `offset` pixels on from the run's first. */
FUNCTION terms terms_along(const operands *in, GLOBAL const settings *given, line along, int offset)
{
    const int x = along.down ? along.x : folded(along.x + offset, in->source.width, along.border);
    const int y = along.down ? folded(along.y + offset, in->source.height, along.border) : along.y;
    if (!along.kept) {
        return terms_inside(in, given, x, y);
    }
    const kept_pixel kept = *kept_at(in, (uint32_t)x, y);
    keys value = {{0}};
    UNROLLED
    for (int channel = 0; channel < FSC_CHANNELS; channel++) {
        value.of[channel] = kept.of[channel];
    }
    return terms_of_kept(given, value);
}

#endif
