/* mask and overlay, for every type of sample. The mask's piece becomes a byte of ones or zeros for
 * each pixel, which then chooses between the paint and the image in each channel. */
#include "backends/cpu/pairs.h"
#include "kernels/masking/settings.h"

enum { ALPHA = 3 };

/* Leaves ones in the bytes of room[0] where the mask is set. */
static void load_set(const fsc_pair_piece *piece, int x, int y, int count)
{
    const fsc_sample sample = piece->job->second.sample;
    const float black = piece->job->second.units.range.black;
    const uint8_t *levels = fsc_pair_load_second(piece, x, y, count, 1);
    uint8_t *set = piece->room->bytes;
    if (sample == FSC_SAMPLE_U8) {
        const uint8_t unset = (uint8_t)(black > 0 && black <= UINT8_MAX ? black : 0);
        const uint8_t always = fsc_is_set(unset, black) ? UINT8_MAX : 0;
        for (int at = 0; at < count; at += FSC_VECTOR_BYTES) {
            fsc_store(set + at, (fsc_u8s)(fsc_load(levels + at) != unset) | always);
        }
        return;
    }
    for (int at = 0; at < count; at += FSC_VECTOR_BYTES) {
        fsc_u32s parts[4];
        for (int part = 0; part < 4; part++) {
            const size_t first = (size_t)at + (size_t)part * FSC_LANES_32;
            const fsc_floats level =
                sample == FSC_SAMPLE_F32
                    ? fsc_load_floats(levels + first * sizeof(float))
                    : fsc_to_floats(fsc_load_widened_u16(levels + first * sizeof(uint16_t)));
            parts[part] = (fsc_u32s)((level < black) | (level > black)) & UINT8_MAX;
        }
        fsc_store(set + at, fsc_narrow(parts));
    }
}

static uint8_t is_set(const fsc_pair_piece *piece, int x)
{
    load_set(piece, fsc_border_index(x, piece->job->second.width, FSC_BORDER_REPLICATE), piece->y,
             1);
    return piece->room->bytes[0];
}

/* As load_set, for the pixels that have an unset neighbour. */
static void load_outline(const fsc_pair_piece *piece)
{
    const fsc_job *job = piece->job;
    const size_t count = (size_t)piece->count;
    const size_t whole = fsc_round_up(count, FSC_VECTOR_BYTES);
    uint8_t *loaded = piece->room->bytes;
    uint8_t above[sizeof(fsc_samples)];
    uint8_t padded[sizeof(fsc_samples) + 2];
    load_set(piece, piece->x, piece->y, piece->count);
    memcpy(padded + 1, loaded, whole);
    padded[whole + 1] = 0;
    padded[0] = is_set(piece, piece->x - 1);
    padded[count + 1] = is_set(piece, piece->x + piece->count);
    load_set(piece, piece->x, fsc_max(piece->y - 1, 0), piece->count);
    memcpy(above, loaded, whole);
    load_set(piece, piece->x, fsc_min(piece->y + 1, job->second.height - 1), piece->count);
    for (size_t at = 0; at < count; at += FSC_VECTOR_BYTES) {
        const fsc_u8s surrounded = fsc_load(above + at) & fsc_load(loaded + at) &
                                   fsc_load(padded + at) & fsc_load(padded + at + 2);
        fsc_store(loaded + at, fsc_load(padded + at + 1) & ~surrounded);
    }
}

/* A vector's worth of the mask's bytes, each as wide as a sample. */
FSC_INLINE fsc_u8s widened(const uint8_t *set, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_U8) {
        return fsc_load(set);
    }
    if (sample == FSC_SAMPLE_F32) {
        return (fsc_u8s)(fsc_load_widened(set) != 0);
    }
    const fsc_u16s words =
        fsc_narrow_to_u16(fsc_load_widened(set), fsc_load_widened(set + FSC_LANES_32));
    return (fsc_u8s)(words | words << 8);
}

/* As fsc_painted. */
FSC_INLINE fsc_u8s painted(fsc_u8s samples, float shown, float paint, fsc_sample sample)
{
    fsc_u8s result = {0};
#pragma GCC unroll 4
    for (int phase = 0; phase < fsc_phase_count(sample); phase++) {
        const fsc_floats values = fsc_phase_to_floats(samples, phase, sample);
        const fsc_floats mixed = shown == 0
                                     ? fsc_splat(paint)
                                     : fsc_multiply_add(values, fsc_splat(shown), fsc_splat(paint));
        result |= fsc_phase_of_floats(fsc_clamp_to(mixed, sample), phase, sample);
    }
    return result;
}

FSC_INLINE void paint_channel(const fsc_pair_piece *piece, int channel, float shown, float paint,
                              fsc_sample sample)
{
    const fsc_masking_settings *given = piece->job->settings;
    const uint8_t flipped = given->area == FSC_PAINT_OUTSIDE ? UINT8_MAX : 0;
    const fsc_u8s solid = painted((fsc_u8s){0}, 0, paint, sample);
    const uint8_t *set = piece->room->bytes;
    const uint8_t *source = piece->source[channel];
    uint8_t *result = piece->result[channel];
    const bool streaming = piece->streaming && channel != ALPHA;
    const size_t sample_bytes = (size_t)fsc_sample_bytes(sample);
    const size_t bytes = (size_t)piece->count * sample_bytes;
    for (size_t at = 0; at < bytes; at += FSC_VECTOR_BYTES) {
        const fsc_u8s here = fsc_load(source + at);
        const fsc_u8s chosen = widened(set + at / sample_bytes, sample) ^ flipped;
        const fsc_u8s covered =
            shown == 0 || !fsc_top_bits(chosen) ? solid : painted(here, shown, paint, sample);
        fsc_pair_store(result + at, fsc_select_bits(chosen, covered, here), sample, streaming);
    }
}

FSC_INLINE void paint_channels(const fsc_pair_piece *piece, fsc_sample sample)
{
    const fsc_masking_settings *given = piece->job->settings;
    for (int colour = piece->colours - 1; colour >= 0; colour--) {
        paint_channel(piece, colour, given->shown, given->paint[colour], sample);
    }
    if (given->clears_alpha) {
        paint_channel(piece, ALPHA, 0, 0, sample);
    }
}

static void paint_piece(const fsc_pair_piece *piece, const void *data)
{
    const fsc_job *job = piece->job;
    const fsc_masking_settings *given = data;
    if (given->area == FSC_PAINT_OUTLINE) {
        load_outline(piece);
    } else {
        load_set(piece, piece->x, piece->y, piece->count);
    }
    if (job->source.sample == FSC_SAMPLE_U8) {
        paint_channels(piece, FSC_SAMPLE_U8);
    } else if (job->source.sample == FSC_SAMPLE_U16) {
        paint_channels(piece, FSC_SAMPLE_U16);
    } else {
        paint_channels(piece, FSC_SAMPLE_F32);
    }
}

FSC_TUNED_CPU(masking)
{
    if (!fsc_has_plain_bytes(&job->second) && !job->second.grey) {
        return FSC_ERROR_UNSUPPORTED;
    }
    const fsc_masking_settings *given = job->settings;
    const fsc_pair_filter filter = {.filter = paint_piece,
                                    .data = given,
                                    .adds_colour = given->paint[0] != given->paint[1] ||
                                                   given->paint[1] != given->paint[2],
                                    .changes_alpha = given->clears_alpha,
                                    .uses_room = true};
    return fsc_pair_run(&filter, job, cpu, error);
}
