/* fsc_frame_histogram_in. The result is the bytes of an fsc_histogram, as a row of 16-bit samples.
 */
#include "kernels/common/tally.h"

#define HAS_STEPS

typedef void settings;

/* The counters, in fsc_histogram's order. */
enum { BINS = 256, LUMA = 3, CLIPPED_LOW = 4 * BINS, CLIPPED_HIGH, COUNTERS };

/* Bands of rows count into different copies, so that threads seldom want the same counter. */
enum { COPIES = 64 };

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_schedule schedule = {sizeof(uint32_t) * COPIES * COUNTERS,
                                   {runs_of(in->source.width, in->source.height)}};
    return schedule;
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int run, int y)
{
    const image *source = &in->source;
    const int first = y * COPIES / source->height * COUNTERS;
    GLOBAL uint32_t *counters = (GLOBAL uint32_t *)in->workspace + first;
    const double bins_per_unit = (BINS - 1) / ((double)source->white - source->black);
    tally pending[] = {
        {0, 0}, {0, 0}, {0, 0}, {0, 0}, {counters + CLIPPED_LOW, 0}, {counters + CLIPPED_HIGH, 0}};
    for (int x = run * RUN_LENGTH; x < end_of_run(run, source->width); x++) {
        const pixel here = inside(source, x, y);
        const float values[] = {here.r, here.g, here.b, luma(source, here)};
        bool low = false;
        bool high = false;
        for (int channel = 0; channel <= LUMA; channel++) {
            const float value = values[channel];
            if (is_data(source, value)) {
                const double place = ((double)value - source->black) * bins_per_unit;
                const int counter = channel * BINS + fsc_round_to_byte((float)place);
                count_one(pending + channel, counters + counter);
                low |= channel != LUMA && value <= source->black;
                high |= channel != LUMA && value >= source->white;
            }
        }
        pending[LUMA + 1].count += low;
        pending[LUMA + 2].count += high;
    }
    for (int index = 0; index <= LUMA + 2; index++) {
        settle(pending + index);
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    union {
        uint32_t count;
        uint16_t halves[2];
    } total = {0};
    for (int copy = 0; copy < COPIES; copy++) {
        total.count += ((GLOBAL const uint32_t *)in->workspace)[copy * COUNTERS + x / 2];
    }
    return grey(total.halves[x % 2], 0);
}
