/* median on one channel of 16 bits or floats. Small squares go through sorting networks that share
 * their work; cpu_ranks.c takes the rest.
 *
 * A step makes two rows, whose squares share all their rows but one each. The run of each row is
 * sorted once, and each pair of runs is merged once. The pairs make the shared core, and only its
 * middle values can be a median:
 *
 *     top     . . . . .     the upper square's own
 *     pair    . . . . .  \
 *             . . . . .   | the core
 *     pair    . . . . .   |
 *             . . . . .  /
 *     bottom  . . . . .     the lower square's own; it starts the next step's pair */
#include "filters/median/cpu_deep.h"
#include "kernels/median/settings.h"

enum { LARGEST_NETWORK_RADIUS = 3, LONGEST_RUN = 2 * LARGEST_NETWORK_RADIUS + 1 };
enum { LARGEST_CORE = (LONGEST_RUN - 1) * LONGEST_RUN };

FSC_INLINE void order(fsc_u8s *low, fsc_u8s *high, fsc_sample sample)
{
    const fsc_u8s lesser = fsc_min_keys(*low, *high, sample);
    /* With AVX-512 these XORs are one instruction, which more of a core's units run than a maximum.
     */
    *high = FSC_VECTOR_BYTES == 64 ? *low ^ *high ^ lesser : fsc_max_keys(*low, *high, sample);
    *low = lesser;
}

/* Batcher's merge of `first` sorted values with the `second` after them, as if both lists were
 * padded outwards to HALF. The compiler unrolls it, and drops what the caller does not use. */
FSC_INLINE void merge(fsc_u8s *values, int first, int second, fsc_sample sample)
{
    enum { STAGES = 6, HALF = 1 << (STAGES - 1) };
#pragma GCC unroll 8
    for (int stage = 0; stage < STAGES; stage++) {
        const int distance = HALF >> stage;
#pragma GCC unroll 64
        for (int at = 0; at < first + second; at++) {
            const int padded = HALF - first + at;
            if (at + distance < first + second && (stage == 0 || (padded & distance))) {
                order(&values[at], &values[at + distance], sample);
            }
        }
    }
}

/* The 3, 5 or 7 keys that start at each lane's own. */
FSC_INLINE void sort_run(fsc_u8s *run, const uint8_t *keys, int side, fsc_sample sample)
{
    for (int at = 0; at < side; at++) {
        run[at] = fsc_load(keys + at * fsc_sample_bytes(sample));
    }
    merge(run, 1, 1, sample);
    merge(run, 2, 1, sample);
    if (side >= 5) {
        merge(run + 3, 1, 1, sample);
    }
    if (side == 7) {
        merge(run + 5, 1, 1, sample);
        merge(run + 3, 2, 2, sample);
    }
    merge(run, 3, side - 3, sample);
}

/* The median of a sorted run and the core's middle side + 1 values. */
FSC_INLINE fsc_u8s median_with(const fsc_u8s *middle, const fsc_u8s *run, int side,
                               fsc_sample sample)
{
    fsc_u8s median = middle[side];
    for (int at = 0; at < side; at++) {
        median = fsc_min_keys(median, fsc_max_keys(middle[at], run[side - 1 - at], sample), sample);
    }
    return sample == FSC_SAMPLE_F32 ? fsc_flip_keys((fsc_u32s)median) : median;
}

/* Runs of three are sorted again sooner than they are stored and fetched. */
FSC_INLINE void median_of_9(fsc_window window, fsc_output upper, fsc_output lower,
                            fsc_sample sample)
{
    const uint8_t *rows[4];
    memcpy(rows, window.rows, sizeof rows);
    for (int x = 0; x < window.width * fsc_sample_bytes(sample); x += FSC_VECTOR_BYTES) {
        fsc_u8s core[6];
        fsc_u8s own[3];
        fsc_output_prefetch(upper, x);
        fsc_output_prefetch(lower, x);
        sort_run(core, rows[1] + x, 3, sample);
        sort_run(core + 3, rows[2] + x, 3, sample);
        merge(core, 3, 3, sample);
        sort_run(own, rows[0] + x, 3, sample);
        fsc_output_put(upper, x, median_with(core + 1, own, 3, sample));
        sort_run(own, rows[3] + x, 3, sample);
        fsc_output_put(lower, x, median_with(core + 1, own, 3, sample));
    }
}

/* For each vector of the row the state has the last bottom run, a ring of the runs that will be
 * tops, and a ring of merged pairs. */
FSC_INLINE int state_vectors(int radius)
{
    return (1 + 3 * radius) * (2 * radius + 1);
}

FSC_INLINE void copy_vectors(fsc_u8s *to, const fsc_u8s *from, int count)
{
#pragma GCC unroll 16
    for (int at = 0; at < count; at++) {
        to[at] = from[at];
    }
}

/* Takes in two rows. `turn` counts the steps, and so gives the places in the rings. */
FSC_INLINE void advance(fsc_window window, uint8_t *const *rows, int turn, fsc_output upper,
                        fsc_output lower, int radius, fsc_sample sample)
{
    const int side = 2 * radius + 1;
    const uint8_t *entering[2] = {rows[0], rows[1]};
    fsc_u8s *state = (fsc_u8s *)window.state;
    for (int x = 0; x < window.width * fsc_sample_bytes(sample);
         x += FSC_VECTOR_BYTES, state += state_vectors(radius)) {
        fsc_u8s *top = state + (1 + turn % radius) * side;
        fsc_u8s *pairs = state + (1 + radius) * side;
        fsc_u8s core[LARGEST_CORE];
        fsc_u8s old_top[LONGEST_RUN];
        fsc_u8s bottom[LONGEST_RUN];
        fsc_output_prefetch(upper, x);
        fsc_output_prefetch(lower, x);
        copy_vectors(old_top, top, side);
        sort_run(core, entering[0] + x, side, sample);
        copy_vectors(top, core, side);
        copy_vectors(core + side, state, side);
        merge(core, side, side, sample);
        copy_vectors(pairs + turn % radius * 2 * side, core, 2 * side);
#pragma GCC unroll 4
        for (int pair = 1; pair < radius; pair++) {
            copy_vectors(core + pair * 2 * side, pairs + (turn + pair) % radius * 2 * side,
                         2 * side);
            merge(core, pair * 2 * side, 2 * side, sample);
        }
        const fsc_u8s *middle = core + side * side / 2 - side;
        fsc_output_put(upper, x, median_with(middle, old_top, side, sample));
        sort_run(bottom, entering[1] + x, side, sample);
        copy_vectors(state, bottom, side);
        fsc_output_put(lower, x, median_with(middle, bottom, side, sample));
    }
}

/* A region starts with `radius` steps that only fill the state. */
FSC_INLINE void median_by_network(const fsc_window *window, const fsc_output *outputs, int radius,
                                  fsc_sample sample)
{
    const fsc_output unused = {.row = window->result, .next_input = outputs->next_input};
    for (int pair = window->step ? radius : 0; pair <= radius; pair++) {
        advance(*window, window->rows + 2 * pair, window->step / 2 + pair,
                pair < radius ? unused : outputs[0], pair < radius ? unused : outputs[1], radius,
                sample);
    }
}

FSC_INLINE void median_of(const fsc_window *window, const fsc_output *outputs, fsc_sample sample)
{
    const int radius = ((const fsc_deep_median *)window->data)->radius;
    if (radius == 1) {
        median_of_9(*window, outputs[0], outputs[1], sample);
    } else if (radius == 2) {
        median_by_network(window, outputs, 2, sample);
    } else {
        median_by_network(window, outputs, 3, sample);
    }
}

static void median_u16(const fsc_window *window, const fsc_output *outputs)
{
    median_of(window, outputs, FSC_SAMPLE_U16);
}

static void median_f32(const fsc_window *window, const fsc_output *outputs)
{
    median_of(window, outputs, FSC_SAMPLE_F32);
}

FSC_TUNED_CPU(median_deep)
{
    const int radius = ((const fsc_median_settings *)job->settings)->radius;
    const fsc_deep_median median = {radius, job->source.sample};
    const bool floats = median.sample == FSC_SAMPLE_F32;
    fsc_deep_stencil stencil = {
        .nan_bits = FSC_NAN_BITS, /* which are above infinity's */
        .data = &median,
        .radius = radius,
        .border = FSC_BORDER_REPLICATE,
    };
    if (radius <= LARGEST_NETWORK_RADIUS) {
        stencil.filter = floats ? median_f32 : median_u16;
        stencil.rows_at_once = 2;
        stencil.state_rows = radius > 1 ? state_vectors(radius) : 0;
    } else {
        fsc_median_by_ranks(&stencil);
    }
    return fsc_deep_stencil_run(&stencil, job, cpu, error);
}
