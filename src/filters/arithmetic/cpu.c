/* combine and blend, for every type of sample. Frames of one layout with no points are taken as one
 * wide channel, which goes straight from memory to memory. */
#include "backends/cpu/pairs.h"
#include "kernels/arithmetic/frames.h"
#include "kernels/arithmetic/settings.h"

/* In bytes. The processor's own prefetching stops at each page's end. */
enum { LARGEST_PIXEL = 16, AHEAD = 2048 };

/* As fsc_combined, for the modes that need floats. */
FSC_INLINE fsc_floats in_floats(fsc_arithmetic_settings given, fsc_floats first, fsc_floats second,
                                fsc_sample sample)
{
    const float black = given.black;
    const bool from_zero = black == 0 && sample != FSC_SAMPLE_F32; /* where no -0 can show */
    switch (given.mode) {
    case FSC_COMBINE_ADD:
        return first + second;
    case FSC_COMBINE_SUBTRACT:
        return first - second;
    case FSC_COMBINE_DIFFERENCE:
        return (fsc_floats)((fsc_u32s)(first - second) & ~FSC_SIGN_BIT);
    case FSC_COMBINE_MULTIPLY:
        return from_zero ? given.scale * first * second
                         : given.scale * (first - black) * (second - black) + black;
    case FSC_COMBINE_DIVIDE:
        if (from_zero) {
            return (fsc_floats)((fsc_i32s)(given.scale * first / second) & (second != 0));
        }
        return (fsc_floats)fsc_select_bits(
            (fsc_u8s)(second == black), (fsc_u8s)fsc_splat(black),
            (fsc_u8s)(given.scale * (first - black) / (second - black) + black));
    default:
        return fsc_multiply_add(first, fsc_splat(given.first_weight), second * given.second_weight);
    }
}

/* NaN is made the key that wins: all ones for a minimum, and the usual NaN for a maximum. */
FSC_INLINE fsc_u8s extreme(fsc_u8s first, fsc_u8s second, bool least, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_F32) {
        first = fsc_flip_keys(fsc_replace_nans((fsc_floats)first, least ? ~0U : FSC_NAN_BITS));
        second = fsc_flip_keys(fsc_replace_nans((fsc_floats)second, least ? ~0U : FSC_NAN_BITS));
    }
    const fsc_u8s found =
        least ? fsc_min_keys(first, second, sample) : fsc_max_keys(first, second, sample);
    return sample == FSC_SAMPLE_F32 ? fsc_flip_keys((fsc_u32s)found) : found;
}

/* Whole samples' first - second, or 0. No lane borrows, so the lanes' width does not matter. */
FSC_INLINE fsc_u8s excess(fsc_u8s first, fsc_u8s second, fsc_sample sample)
{
    return (fsc_u8s)((fsc_u32s)fsc_max_keys(first, second, sample) - (fsc_u32s)second);
}

/* Of bytes in their usual range, where no product is near a half, so floats round it the same. */
FSC_INLINE fsc_u16s rounded_product(fsc_u16s first, fsc_u16s second)
{
    return fsc_multiply_high_u16(first * second + 128, (fsc_u16s){0} + 257);
}

FSC_INLINE fsc_u8s combined(fsc_arithmetic_settings given, fsc_u8s first, fsc_u8s second,
                            fsc_sample sample)
{
    const fsc_combination mode = given.mode;
    if (mode == FSC_COMBINE_MIN || mode == FSC_COMBINE_MAX) {
        return extreme(first, second, mode == FSC_COMBINE_MIN, sample);
    }
    if (mode >= FSC_COMBINE_AND && mode <= FSC_COMBINE_XOR) {
        return mode == FSC_COMBINE_AND ? first & second
                                       : (mode == FSC_COMBINE_OR ? first | second : first ^ second);
    }
    if (sample != FSC_SAMPLE_F32 && mode == FSC_COMBINE_ADD) {
        return ~excess(~first, second, sample);
    }
    if (sample != FSC_SAMPLE_F32 && mode <= FSC_COMBINE_DIFFERENCE) {
        const fsc_u8s above = excess(first, second, sample);
        return mode == FSC_COMBINE_SUBTRACT ? above : above | excess(second, first, sample);
    }
    if (sample == FSC_SAMPLE_U8 && mode == FSC_COMBINE_MULTIPLY && given.black == 0 &&
        given.scale == (float)(1.0 / UINT8_MAX)) {
        return fsc_join_two(rounded_product(fsc_even(first), fsc_even(second)),
                            rounded_product(fsc_odd(first), fsc_odd(second)));
    }
    fsc_u8s result = {0};
#pragma GCC unroll 4
    for (int phase = 0; phase < fsc_phase_count(sample); phase++) {
        const fsc_floats values = in_floats(given, fsc_phase_to_floats(first, phase, sample),
                                            fsc_phase_to_floats(second, phase, sample), sample);
        /* A blend stays within its type. */
        result |= fsc_phase_of_floats(
            mode == FSC_COMBINE_BLEND ? values : fsc_clamp_to(values, sample), phase, sample);
    }
    return result;
}

/* Samples to combine, a whole vector at a time. The result may be either input. */
typedef struct sample_run {
    const uint8_t *first;
    const uint8_t *second;
    uint8_t *result;
    size_t bytes;
    const uint8_t *kept; /* a vector with ones where the first's samples are alpha */
    bool streaming;
} sample_run;

FSC_INLINE void combine_in_mode(fsc_arithmetic_settings given, fsc_combination mode, sample_run run,
                                fsc_sample sample)
{
    given.mode = mode;
    const fsc_u8s kept = fsc_load(run.kept);
    for (size_t at = 0; at < run.bytes; at += FSC_VECTOR_BYTES) {
        __builtin_prefetch(run.first + at + AHEAD);
        __builtin_prefetch(run.second + at + AHEAD);
        const fsc_u8s first = fsc_load(run.first + at);
        const fsc_u8s result = combined(given, first, fsc_load(run.second + at), sample);
        fsc_pair_store(run.result + at, fsc_select_bits(kept, first, result), sample,
                       run.streaming);
    }
}

/* Gives each mode a loop of its own. */
FSC_INLINE void combine_of_type(fsc_arithmetic_settings given, sample_run run, fsc_sample sample)
{
#pragma GCC unroll 16
    for (int mode = 0; mode <= FSC_COMBINE_BLEND; mode++) {
        if (mode == (int)given.mode) {
            combine_in_mode(given, (fsc_combination)mode, run, sample);
        }
    }
}

static void combine_vectors(const fsc_job *job, const sample_run *run)
{
    const fsc_arithmetic_settings *given = job->settings;
    if (job->source.sample == FSC_SAMPLE_U8) {
        combine_of_type(*given, *run, FSC_SAMPLE_U8);
    } else if (job->source.sample == FSC_SAMPLE_U16) {
        combine_of_type(*given, *run, FSC_SAMPLE_U16);
    } else {
        combine_of_type(*given, *run, FSC_SAMPLE_F32);
    }
}

/* `data` has ones in the bytes of a row's start that are alpha. */
static void combine_piece(const fsc_pair_piece *piece, const void *data)
{
    const fsc_job *job = piece->job;
    const size_t sample_bytes = (size_t)fsc_sample_bytes(job->source.sample);
    const int colours = fsc_loads_as_grey(&job->second, job->before_second) ? 1 : 3;
    const uint8_t *second = fsc_pair_load_second(piece, piece->x, piece->y, piece->count, colours);
    for (int colour = piece->colours - 1; colour >= 0; colour--) {
        const sample_run run = {.first = piece->source[colour],
                                .second = second + colour % colours * sizeof(fsc_samples),
                                .result = piece->result[colour],
                                .bytes = (size_t)piece->count * sample_bytes,
                                .kept = (const uint8_t *)data + piece->x % 4 * sample_bytes,
                                .streaming = piece->streaming};
        combine_vectors(job, &run);
    }
}

static fsc_plane as_one_channel(fsc_plane plane)
{
    plane.width *= plane.channels;
    plane.channels = 1;
    plane.layout = FSC_LAYOUT_GREY;
    return plane;
}

FSC_TUNED_CPU(arithmetic)
{
    fsc_job taken = *job;
    uint8_t alphas[LARGEST_PIXEL + FSC_VECTOR_BYTES] = {0};
    if (fsc_has_like_frames(job)) {
        taken.source = as_one_channel(job->source);
        taken.second = as_one_channel(job->second);
        taken.destination = as_one_channel(job->destination);
        for (int at = 0; job->source.channels == 4 && at < (int)sizeof alphas; at++) {
            alphas[at] = at / fsc_sample_bytes(job->source.sample) % 4 == 3 ? UINT8_MAX : 0;
        }
    }
    const fsc_pair_filter filter = {.filter = combine_piece,
                                    .data = alphas,
                                    .adds_colour =
                                        !fsc_loads_as_grey(&taken.second, job->before_second)};
    return fsc_pair_run(&filter, &taken, cpu, error);
}
