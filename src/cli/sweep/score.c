#include "cli/sweep/score.h"

#include <stdlib.h>

static size_t byte_count(const fsc_frame *frame)
{
    return frame->stride * (size_t)frame->height;
}

/* As the grayscale filter computes it. */
static int luma(const uint8_t *pixel)
{
    return (9798 * pixel[0] + 19235 * pixel[1] + 3735 * pixel[2] + 16384) >> 15;
}

/* The brightest channel times alpha, so a mask may be any colour, on black or on transparency. */
static int strength(const uint8_t *pixel)
{
    const int larger = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
    return (larger > pixel[2] ? larger : pixel[2]) * pixel[3];
}

bool sweep_score_prepare(fsc_frame *mask)
{
    uint8_t *bytes = mask->pixels;
    int strongest = 0;
    for (size_t at = 0; at < byte_count(mask); at += 4) {
        strongest = strength(bytes + at) > strongest ? strength(bytes + at) : strongest;
    }
    for (size_t at = 0; at < byte_count(mask); at += 4) {
        bytes[at] = 2 * strength(bytes + at) > strongest;
    }
    return strongest > 0;
}

sweep_score sweep_score_of(int setting, const fsc_frame *result, const fsc_frame *mask)
{
    const uint8_t *pixels = result->pixels;
    const uint8_t *marks = mask->pixels;
    uint32_t found = 0;
    uint32_t wanted = 0;
    uint32_t both = 0;
    uint32_t greys = 0;
    for (size_t at = 0; at < byte_count(mask); at += 4) {
        const int level = luma(pixels + at);
        found += level > 127;
        wanted += marks[at];
        both += (level > 127) & marks[at];
        greys += level != 0 && level != 255;
    }
    return (sweep_score){.setting = setting,
                         .f1 = 2.0 * both / ((double)found + wanted),
                         .precision = found ? (double)both / found : 0,
                         .recall = (double)both / wanted,
                         .has_greys = greys > 0};
}

static int compare_scores(const void *first, const void *second)
{
    const sweep_score *one = first;
    const sweep_score *other = second;
    return one->f1 != other->f1 ? (one->f1 < other->f1 ? 1 : -1) : one->setting - other->setting;
}

void sweep_score_rank(sweep_score *scores, int count)
{
    qsort(scores, (size_t)count, sizeof *scores, compare_scores);
}
