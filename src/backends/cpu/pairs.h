/* Per-pixel work on two inputs, in any format. As in pieces.h, a row is taken a piece at a time,
 * with an array of samples for each channel. Loads and stores apply the job's points. */
#ifndef FSC_BACKENDS_CPU_PAIRS_H
#define FSC_BACKENDS_CPU_PAIRS_H

#include "backends/cpu/pieces.h"

#define fsc_pair_run FSC_PER_LEVEL(fsc_pair_run)
#define fsc_pair_load_second FSC_PER_LEVEL(fsc_pair_load_second)

typedef struct fsc_pair_piece {
    const fsc_job *job;
    const void *data;
    int x;
    int y;
    int count; /* of pixels, whose samples fit in an fsc_samples */
    int colours;
    fsc_samples *channels; /* R, G, B and A of the source, which become the result's */
    fsc_samples *room;     /* four more, for the second input */
} fsc_pair_piece;

/* The result must have the source's type of sample. */
typedef struct fsc_pair_filter {
    void (*filter)(const fsc_pair_piece *piece);
    const void *data;
    bool adds_colour;   /* a grey source is given as three colours, and not as one */
    bool changes_alpha; /* so that is always given */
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

/* Loads 3 colours or 1. That one is the luma of plain bytes, and otherwise the red. */
void fsc_pair_load_second(const fsc_job *job, int x, int y, int count, int colours,
                          fsc_samples channels[4]);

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

FSC_INLINE fsc_u8s fsc_phase_of_floats(fsc_floats values, int phase, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_F32) {
        return (fsc_u8s)values;
    }
    return (fsc_u8s)(sample == FSC_SAMPLE_U8 ? fsc_round_to_bytes(values) << 8 * phase
                                             : fsc_round_to_u16(values) << 16 * phase);
}

/* The bits of `if_set` where `mask` has ones, and elsewhere those of `otherwise`. */
FSC_INLINE fsc_u8s fsc_select_bits(fsc_u8s mask, fsc_u8s if_set, fsc_u8s otherwise)
{
    return (mask & if_set) | (~mask & otherwise);
}

#endif
