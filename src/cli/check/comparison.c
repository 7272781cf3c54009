#include "cli/check/comparison.h"

#include <math.h>

#include "cli/common/samples.h"

/* Shares of the nominal range, up to which floats count as equal, and as differing by rounding. */
static const float equal_floats = 1e-6F;
static const float rounded_floats = 1e-4F;

typedef struct comparing {
    const fsc_frame *result;
    const fsc_frame *reference;
    const uint8_t *faults;
    fsc_range range;
    float equal;
    float rounded;
} comparing;

/* A pixel's channel that differs most, or its red if none does. */
typedef struct sample_pair {
    float value;
    float expected;
    float distance;
    bool is_alpha;
} sample_pair;

static sample_pair pair_at(const comparing *both, int x, int y)
{
    const fsc_sample sample = fsc_format_sample(both->result->format);
    sample_pair worst = {.distance = -1};
    for (size_t channel = 0; channel < 4; channel++) {
        const size_t index = (size_t)x * 4 + channel;
        const float value = samples_read(samples_row(both->result, y), sample, index);
        const float expected = samples_read(samples_row(both->reference, y), sample, index);
        const bool same = value == expected || (isnan(value) && isnan(expected));
        const float distance = same                      ? 0
                               : isnan(value - expected) ? INFINITY
                                                         : fabsf(value - expected);
        if (distance > worst.distance) {
            worst = (sample_pair){value, expected, distance, channel == 3};
        }
    }
    return worst;
}

static bool is_unwritten(const comparing *both, int x, int y)
{
    return both->faults[(size_t)y * (size_t)both->result->width + (size_t)x] & FSC_FAULT_UNWRITTEN;
}

static bool is_clamped(const comparing *both, sample_pair pair)
{
    return !pair.is_alpha &&
           (pair.expected >= both->range.white || pair.expected <= both->range.black);
}

/* Wrapping shows as a result that follows the reference, until that reaches white or black, and
 * then jumps far away. A filter that merely does something else also differs at such pixels, but it
 * does not follow the reference at the others. "Follows" allows for up to half as much again, since
 * tutorials often take |x| + |y| for a length. */
static bool seems_to_wrap(const comparing *both)
{
    const float black = both->range.black;
    const float half = (both->range.white - black) / 2;
    int64_t inside = 0;
    int64_t following = 0;
    int64_t clamped = 0;
    int64_t far = 0;
    for (int y = 0; y < both->result->height; y++) {
        for (int x = 0; x < both->result->width; x++) {
            const sample_pair pair = pair_at(both, x, y);
            if (is_unwritten(both, x, y)) {
                continue;
            }
            if (is_clamped(both, pair)) {
                clamped += pair.distance > both->rounded;
                far += pair.distance > half;
            } else if (pair.expected - black < half * 4 / 3) {
                const float excess = pair.value - pair.expected;
                inside++;
                following += excess >= -1 && excess <= 1 + (pair.expected - black) / 2;
            }
        }
    }
    return inside > 0 && following * 5 >= inside * 4 && far > 0 && far * 8 >= clamped;
}

static int least(int first, int second)
{
    return first < second ? first : second;
}

static int greatest(int first, int second)
{
    return first > second ? first : second;
}

static void add(check_group *group, const fsc_frame *frame, int x, int y, sample_pair pair)
{
    if (group->count++ == 0) {
        *group = (check_group){.count = 1,
                               .x = x,
                               .y = y,
                               .value = pair.value,
                               .expected = pair.expected,
                               .left = x,
                               .top = y};
    }
    group->left = least(group->left, x);
    group->right = greatest(group->right, x);
    group->bottom = y;
    const int depth = least(least(x, frame->width - 1 - x), least(y, frame->height - 1 - y));
    group->deepest = greatest(group->deepest, depth);
}

/* Which causes may be named. A pixel whose cause may not falls to the next that fits it. */
typedef struct hypothesis {
    bool wraps;
    bool rounds;
} hypothesis;

static check_cause cause_of(const comparing *both, hypothesis assumed, sample_pair pair)
{
    if (assumed.rounds && pair.distance <= both->rounded) {
        return CHECK_ROUNDING;
    }
    return assumed.wraps && is_clamped(both, pair) ? CHECK_WRAPPED : CHECK_OTHER;
}

/* `surely_rounded` counts the pixels that rounding explains and wrapping could not. */
static check_comparison sort_pixels(const comparing *both, hypothesis assumed,
                                    int64_t *surely_rounded)
{
    check_comparison found = {0};
    *surely_rounded = 0;
    for (int y = 0; y < both->result->height; y++) {
        for (int x = 0; x < both->result->width; x++) {
            const sample_pair pair = pair_at(both, x, y);
            if (pair.distance <= both->equal) {
                continue;
            }
            const check_cause cause =
                is_unwritten(both, x, y) ? CHECK_UNWRITTEN : cause_of(both, assumed, pair);
            *surely_rounded +=
                cause == CHECK_ROUNDING && !(assumed.wraps && is_clamped(both, pair));
            add(&found.all, both->result, x, y, pair);
            add(&found.groups[cause], both->result, x, y, pair);
        }
    }
    return found;
}

check_comparison check_compare(const fsc_frame *result, const fsc_frame *reference, fsc_range range,
                               const uint8_t *faults)
{
    const bool floats = fsc_format_sample(result->format) == FSC_SAMPLE_F32;
    const float span = range.white - range.black;
    const comparing both = {.result = result,
                            .reference = reference,
                            .faults = faults,
                            .range = range,
                            .equal = floats ? span * equal_floats : 0,
                            .rounded = floats ? span * rounded_floats : 1};
    const hypothesis first = {.wraps = !floats && seems_to_wrap(&both), .rounds = true};
    int64_t rounded;
    const check_comparison found = sort_pixels(&both, first, &rounded);
    /* What differs only at the very edge comes of another rule for the border. And some pixels are
     * one level off by chance: 510 wraps to 254, and any other formula is sometimes close. */
    const check_group *other = &found.groups[CHECK_OTHER];
    const bool other_formula = other->count > rounded && other->deepest > 0;
    const hypothesis second = {.wraps = found.groups[CHECK_WRAPPED].deepest > 0,
                               .rounds = rounded > 0 && !other_formula};
    return second.wraps == first.wraps && second.rounds ? found
                                                        : sort_pixels(&both, second, &rounded);
}
