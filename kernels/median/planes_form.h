/* The median by bit planes, as a fast form whose cost grows with the side and not with the area.
 * FSC_VARIANT is the radius.
 *
 * The frame is cut into bands of 32 rows. The first step gathers one bit of one colour into a word,
 * for all the rows that a band's squares reach in one column. A square's column is then a few bits
 * of a word. From the top bit down, counting the zeros among the samples that are still in question
 * says which half holds the median. */
#include "kernels/common/forms/keys.h"
#include "kernels/median/settings.h"

typedef fsc_median_settings settings;

enum { GATHER, SELECT };
enum { BAND = 32, SIDE = 2 * FSC_VARIANT + 1 };
enum { KEY_BYTES = SOURCE_IS_BYTES ? 1 : (SOURCE_IS_FLOATS ? 4 : 2) };

#ifdef __OPENCL_C_VERSION__
#define count_ones popcount
#else
#define count_ones __builtin_popcount
#endif

/* A plane has a word for each column, with the borders' too. A band has all of its planes. */
FUNCTION size_t plane_words(const image *of, int radius)
{
    return (size_t)of->width + 2 * (size_t)radius;
}

FUNCTION fsc_form_schedule plan_form(const operands *in, GLOBAL const settings *given,
                                     form_facts facts)
{
    const image *source = &in->source;
    const size_t words = plane_words(source, given->radius);
    const int bytes = divided_up(source->height, BAND) * (facts.channels == 1 ? 1 : 3) *
                      fsc_sample_bytes(source->sample);
    const fsc_form_schedule schedule = {given->radius,
                                        words * (size_t)bytes * 8 * sizeof(uint64_t),
                                        {{(int)words, bytes}, {source->width, source->height}}};
    return schedule;
}

/* Fills a column of the eight planes of one byte. `which` counts bands, colours and bytes. */
FUNCTION void gather(const operands *in, int column, int which)
{
    const image *source = &in->source;
    const int shift = which % KEY_BYTES * 8;
    const int colour = which / KEY_BYTES % COLOURS;
    const int top = which / KEY_BYTES / COLOURS * BAND - FSC_VARIANT;
    const int x = folded(column - FSC_VARIANT, source->width, FSC_BORDER_REPLICATE);
    uint64_t words[8] = {0};
    for (int row = BAND + SIDE - 2; row >= 0; row--) {
        const int y = folded(top + row, source->height, FSC_BORDER_REPLICATE);
        const keys value = keys_inside(source, x, y);
        const uint32_t key = colour == 0 ? value.of[0] : (colour == 1 ? value.of[1] : value.of[2]);
        UNROLLED
        for (int bit = 0; bit < 8; bit++) {
            words[bit] = words[bit] << 1 | (key >> shift >> bit & 1);
        }
    }
    GLOBAL uint64_t *planes = (GLOBAL uint64_t *)in->workspace + column;
    UNROLLED
    for (int bit = 0; bit < 8; bit++) {
        planes[(size_t)(which * 8 + bit) * plane_words(source, FSC_VARIANT)] = words[bit];
    }
}

FUNCTION uint32_t median_key(const operands *in, int colour, int x, int y)
{
    const size_t stride = plane_words(&in->source, FSC_VARIANT);
    const int planes_so_far = (y / BAND * COLOURS + colour + 1) * KEY_BYTES * 8;
    GLOBAL const uint64_t *plane =
        (GLOBAL const uint64_t *)in->workspace + (size_t)planes_so_far * stride + x;
    uint32_t in_question[SIDE];
    UNROLLED
    for (int column = 0; column < SIDE; column++) {
        in_question[column] = (1U << SIDE) - 1;
    }
    int rank = SIDE * SIDE / 2;
    uint32_t median = 0;
    for (int bit = 0; bit < KEY_BYTES * 8; bit++) {
        plane -= stride;
        uint32_t ones[SIDE];
        int past_zeros = rank;
        UNROLLED
        for (int column = 0; column < SIDE; column++) {
            ones[column] = (uint32_t)(plane[column] >> (uint32_t)y % BAND);
            past_zeros -= (int)count_ones(in_question[column] & ~ones[column]);
        }
        const bool is_one = past_zeros >= 0;
        rank = is_one ? past_zeros : rank;
        median = median << 1 | is_one;
        UNROLLED
        for (int column = 0; column < SIDE; column++) {
            in_question[column] &= ones[column] ^ (is_one ? 0 : UINT32_MAX);
        }
    }
    return median;
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    if (step == GATHER) {
        gather(in, x, y);
        return;
    }
    keys median = {{0}};
    UNROLLED
    for (int colour = 0; colour < COLOURS; colour++) {
        median.of[colour] = median_key(in, colour, x, y);
    }
    put_colours(in, x, y, median);
}
