/* combine and blend, for every type of sample. Frames of one layout with no points are combined as
 * plain runs of samples, straight from memory to memory. Others go through arrays of channels. */
#include "backends/cpu/pairs.h"
#include "backends/cpu/streaming.h"
#include "kernels/arithmetic/settings.h"

enum { LARGEST_PIXEL = 16 };

/* As fsc_combined, for the modes that need floats. */
FSC_INLINE fsc_floats in_floats(fsc_arithmetic_settings given, fsc_floats first, fsc_floats second)
{
    const float black = given.black;
    switch (given.mode) {
    case FSC_COMBINE_ADD:
        return first + second;
    case FSC_COMBINE_SUBTRACT:
        return first - second;
    case FSC_COMBINE_DIFFERENCE:
        return (fsc_floats)((fsc_u32s)(first - second) & ~FSC_SIGN_BIT);
    case FSC_COMBINE_MULTIPLY:
        return given.scale * (first - black) * (second - black) + black;
    case FSC_COMBINE_DIVIDE:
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
    fsc_u8s result = {0};
#pragma GCC unroll 4
    for (int phase = 0; phase < fsc_phase_count(sample); phase++) {
        result |= fsc_phase_of_floats(in_floats(given, fsc_phase_to_floats(first, phase, sample),
                                                fsc_phase_to_floats(second, phase, sample)),
                                      phase, sample);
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
        const fsc_u8s first = fsc_load(run.first + at);
        fsc_u8s result =
            fsc_select_bits(kept, first, combined(given, first, fsc_load(run.second + at), sample));
        result = sample == FSC_SAMPLE_F32 ? fsc_canonical((fsc_floats)result) : result;
        if (run.streaming) {
            fsc_stream(run.result + at, result);
        } else {
            fsc_store(run.result + at, result);
        }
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

static void combine_piece(const fsc_pair_piece *piece)
{
    static const uint8_t no_alpha[FSC_VECTOR_BYTES];
    const fsc_job *job = piece->job;
    const int colours = fsc_loads_as_grey(&job->second, job->before_second) ? 1 : 3;
    fsc_pair_load_second(job, piece->x, piece->y, piece->count, colours, piece->room);
    for (int colour = 0; colour < piece->colours; colour++) {
        const sample_run run = {.first = piece->channels[colour].bytes,
                                .second = piece->room[colour % colours].bytes,
                                .result = piece->channels[colour].bytes,
                                .bytes = (size_t)piece->count *
                                         (size_t)fsc_sample_bytes(job->source.sample),
                                .kept = no_alpha};
        combine_vectors(job, &run);
    }
}

/* The bytes of `row` from `start` to `end`, which are whole vectors. */
static sample_run part_of(sample_run row, size_t start, size_t end)
{
    row.first += start;
    row.second += start;
    row.result += start;
    row.kept += start % LARGEST_PIXEL;
    row.bytes = end - start;
    return row;
}

/* Less than a cache line, without touching the frames beyond it. */
static void combine_few(const fsc_job *job, sample_run run)
{
    if (run.bytes > 0) {
        uint8_t copies[2][FSC_ALIGNMENT] = {{0}};
        memcpy(copies[0], run.first, run.bytes);
        memcpy(copies[1], run.second, run.bytes);
        combine_vectors(job,
                        &(sample_run){copies[0], copies[1], copies[0], run.bytes, run.kept, false});
        memcpy(run.result, copies[0], run.bytes);
    }
}

static void combine_band(const fsc_task *task)
{
    const fsc_job *job = task->data;
    const fsc_plane *frame = &job->destination;
    const int sample_bytes = fsc_sample_bytes(frame->sample);
    uint8_t kept[LARGEST_PIXEL + FSC_VECTOR_BYTES];
    for (int at = 0; at < (int)sizeof kept; at++) {
        kept[at] = frame->channels == 4 && at / sample_bytes % 4 == 3 ? UINT8_MAX : 0;
    }
    const size_t bytes = fsc_plane_row_bytes(frame);
    const bool streaming = frame->pixels != job->source.pixels &&
                           frame->pixels != job->second.pixels && bytes >= FSC_ALIGNMENT &&
                           fsc_worth_streaming(frame);
    const int bottom = fsc_part_start(frame->height, task->index + 1, task->count);
    for (int y = fsc_part_start(frame->height, task->index, task->count); y < bottom; y++) {
        const sample_run row = {.first = job->source.pixels + y * job->source.stride,
                                .second = job->second.pixels + y * job->second.stride,
                                .result = frame->pixels + y * frame->stride,
                                .kept = kept,
                                .streaming = streaming};
        const size_t start = streaming ? -(uintptr_t)row.result % FSC_ALIGNMENT : 0;
        const size_t end = bytes - (bytes - start) % FSC_ALIGNMENT;
        const sample_run middle = part_of(row, start, end);
        combine_few(job, part_of(row, 0, start));
        combine_vectors(job, &middle);
        combine_few(job, part_of(row, end, bytes));
    }
    fsc_finish_streaming();
}

FSC_TUNED_CPU(arithmetic)
{
    const fsc_plane *frame = &job->destination;
    if (job->source.layout == frame->layout && job->second.layout == frame->layout &&
        !fsc_layout_is_planar(frame->layout) && fsc_point_is_identity(job->before) &&
        fsc_point_is_identity(job->before_second) && fsc_point_is_identity(job->after)) {
        return fsc_cpu_run(cpu, fsc_cpu_band_count(cpu, frame->width, frame->height), 0,
                           combine_band, job, error);
    }
    const fsc_pair_filter filter = {.filter = combine_piece,
                                    .adds_colour =
                                        !fsc_loads_as_grey(&job->second, job->before_second)};
    return fsc_pair_run(&filter, job, cpu, error);
}
