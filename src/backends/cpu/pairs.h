/* Per-pixel work on two inputs, in any format. As in pieces.h, a row is taken a piece at a time,
 * with an array of samples for each channel. Loads and stores apply the job's points. A frame of
 * one channel with no point is its own array, and is not copied. */
#ifndef FSC_BACKENDS_CPU_PAIRS_H
#define FSC_BACKENDS_CPU_PAIRS_H

#include "backends/cpu/pieces.h"

#define fsc_pair_run FSC_PER_LEVEL(fsc_pair_run)
#define fsc_pair_load_second FSC_PER_LEVEL(fsc_pair_load_second)

/* Each array may be read and written on to a multiple of FSC_ALIGNMENT samples. */
typedef struct fsc_pair_piece {
    const fsc_job *job;
    int x;
    int y;
    int count;
    int colours;
    /* R, G, B and A. A result may be its own source, and the red also that of the other colours, so
     * make the red last. */
    const uint8_t *source[4];
    uint8_t *result[4];
    bool streaming;
    fsc_samples *room;           /* four arrays, into which the second input is loaded */
    const fsc_job *second_first; /* the job with that input as its source, for rows.h */
} fsc_pair_piece;

/* The result must have the source's type of sample. */
typedef struct fsc_pair_filter {
    void (*filter)(const fsc_pair_piece *piece, const void *data);
    const void *data;
    bool adds_colour;   /* a grey source is given as three colours, and not as one */
    bool changes_alpha; /* so that is always given */
    bool uses_room;     /* for work of its own, so a piece must always fit in it */
} fsc_pair_filter;

fsc_status fsc_pair_run(const fsc_pair_filter *filter, const fsc_job *job, fsc_cpu *cpu,
                        fsc_error *error);

/* Whether an input has R = G = B once its point is applied. */
static inline bool fsc_loads_as_grey(const fsc_plane *plane, const fsc_point *point)
{
    return plane->channels == 1 || plane->grey || point->has_luma;
}

/* Whether it is 8-bit grey or RGBA. */
static inline bool fsc_has_plain_bytes(const fsc_plane *plane)
{
    return plane->sample == FSC_SAMPLE_U8 &&
           (plane->layout == FSC_LAYOUT_GREY || plane->layout == FSC_LAYOUT_RGBA);
}

/* Gives 3 colours, each sizeof(fsc_samples) after the last, or 1. That one is the luma of plain
 * bytes, and otherwise the red. */
const uint8_t *fsc_pair_load_second(const fsc_pair_piece *piece, int x, int y, int count,
                                    int colours);

/* How a filter writes each vector of its result. */
FSC_INLINE void fsc_pair_store(uint8_t *address, fsc_u8s samples, fsc_sample sample, bool streaming)
{
    samples = sample == FSC_SAMPLE_F32 ? fsc_canonical((fsc_floats)samples) : samples;
    if (streaming) {
        fsc_stream(address, samples);
    } else {
        fsc_store(address, samples);
    }
}

/* A vector of samples of any type becomes floats, and floats become samples, a phase at a time, as
 * vector.h describes. A result is the OR of its phases. `sample` is meant to be a constant. */
FSC_INLINE int fsc_phase_count(fsc_sample sample)
{
    return (int)sizeof(float) / fsc_sample_bytes(sample);
}

FSC_INLINE fsc_floats fsc_phase_to_floats(fsc_u8s samples, int phase, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_F32) {
        return (fsc_floats)samples;
    }
    return fsc_to_floats(sample == FSC_SAMPLE_U8 ? fsc_phase(samples, phase)
                                                 : (fsc_u32s)samples >> 16 * phase & UINT16_MAX);
}

FSC_INLINE fsc_floats fsc_clamp_to(fsc_floats values, fsc_sample sample)
{
    return sample == FSC_SAMPLE_F32 ? values : fsc_clamp(values, 0, fsc_sample_full(sample));
}

/* The values must round to samples of that type. */
FSC_INLINE fsc_u8s fsc_phase_of_floats(fsc_floats values, int phase, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_F32) {
        return (fsc_u8s)values;
    }
    /* As fsc_round, but a shift clears the exponent by itself. */
    const int shift = 8 * fsc_sample_bytes(sample) * phase;
    return (fsc_u8s)(shift > 0 ? (fsc_u32s)(values + 0x1p23F) << shift : fsc_round(values));
}

/* The bits of `if_set` where `mask` has ones, and elsewhere those of `otherwise`. */
FSC_INLINE fsc_u8s fsc_select_bits(fsc_u8s mask, fsc_u8s if_set, fsc_u8s otherwise)
{
    return (mask & if_set) | (~mask & otherwise);
}

#endif
