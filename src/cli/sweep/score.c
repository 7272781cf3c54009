#include "cli/sweep/score.h"

#include <math.h>
#include <stdlib.h>

#include "cli/common/samples.h"

static size_t pixel_count(const fsc_frame *frame)
{
    return (size_t)frame->width * (size_t)frame->height;
}

/* As the grayscale filter computes it. */
static int luma(const uint8_t *pixel)
{
    return (9798 * pixel[0] + 19235 * pixel[1] + 3735 * pixel[2] + 16384) >> 15;
}

/* The brightest channel times alpha, so a mask may be any colour, on black or on transparency. NaN
 * and the no-data value are 0. */
static float strength(const image *mask, fsc_sample sample, size_t pixel)
{
    const bool grey = mask->frame.format == fsc_format_of(FSC_LAYOUT_GREY, sample);
    const size_t first = grey ? pixel : pixel * 4;
    float brightest = 0;
    for (size_t at = first; at < first + (grey ? 1 : 3); at++) {
        const float value = samples_read(mask->frame.pixels, sample, at);
        const bool missing = mask->units.has_no_data && value == mask->units.no_data;
        brightest = !missing && fabsf(value) > brightest ? fabsf(value) : brightest;
    }
    return grey ? brightest : brightest * samples_read(mask->frame.pixels, sample, first + 3);
}

fsc_status sweep_score_prepare(const image *mask, bool labels, sweep_truth *truth, fsc_error *error)
{
    const fsc_sample sample = fsc_format_sample(mask->frame.format);
    const size_t count = pixel_count(&mask->frame);
    *truth = (sweep_truth){
        .marks = malloc(count), .width = mask->frame.width, .height = mask->frame.height};
    if (!truth->marks) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the sweep");
    }
    float limit = 0;
    for (size_t at = 0; at < count && !labels && sample == FSC_SAMPLE_U8; at++) {
        limit = fmaxf(limit, strength(mask, sample, at) / 2);
    }
    for (size_t at = 0; at < count; at++) {
        const float value = strength(mask, sample, at);
        truth->marks[at] = value > limit;
        truth->marked += value > limit;
        truth->faint += value > 0 && value <= limit;
    }
    return FSC_OK;
}

sweep_score sweep_score_of(int setting, const fsc_frame *result, const sweep_truth *truth)
{
    const uint8_t *pixels = result->pixels;
    const double wanted = (double)truth->marked;
    uint32_t found = 0;
    uint32_t both = 0;
    uint32_t greys = 0;
    for (size_t at = 0; at < pixel_count(result); at++) {
        const int level = luma(pixels + at * 4);
        found += level > 127;
        both += (level > 127) & truth->marks[at];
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
