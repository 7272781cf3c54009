/* Work on single pixels, in any format. A row is taken a piece at a time, small enough to stay in
 * the nearest cache, with an array of samples for each channel. */
#ifndef FSC_BACKENDS_CPU_PIECES_H
#define FSC_BACKENDS_CPU_PIECES_H

#include "backends/cpu/code.h"
#include "backends/cpu/vector_deep.h"

#define fsc_piece_load FSC_PER_LEVEL(fsc_piece_load)
#define fsc_piece_store FSC_PER_LEVEL(fsc_piece_store)
#define fsc_first_piece FSC_PER_LEVEL(fsc_first_piece)
#define fsc_as_stored FSC_PER_LEVEL(fsc_as_stored)
#define fsc_fill_opaque FSC_PER_LEVEL(fsc_fill_opaque)
#define fsc_samples_to_floats FSC_PER_LEVEL(fsc_samples_to_floats)
#define fsc_map_colours FSC_PER_LEVEL(fsc_map_colours)

enum { FSC_PIECE = 512 };

/* Samples of any one type. Loops over them may run on to a multiple of FSC_ALIGNMENT samples. */
typedef union fsc_samples {
    _Alignas(FSC_ALIGNMENT) uint8_t bytes[FSC_PIECE * sizeof(float)];
    uint16_t words[FSC_PIECE];
    uint32_t bits[FSC_PIECE];
    float floats[FSC_PIECE];
} fsc_samples;

/* Fills as many of R, G, B and A as the plane has channels. */
void fsc_piece_load(const fsc_plane *plane, int x, int y, int count, fsc_samples channels[4]);
/* The reverse. After streaming, call fsc_finish_streaming before the task ends. */
void fsc_piece_store(const fsc_plane *plane, int x, int y, int count,
                     fsc_samples *const channels[4], bool streaming);

/* The length of a row's first piece, which ends on a cache line if it can, so that the others are
 * streamed whole. */
int fsc_first_piece(const fsc_plane *plane, int y);

/* Gives every NaN the bits that it is stored with, and returns `samples`. */
fsc_samples *fsc_as_stored(fsc_samples *samples, fsc_sample sample, int count);
void fsc_fill_opaque(fsc_samples *alphas, fsc_sample sample);

/* Returns `from` if it holds floats already, or else `room`. */
const fsc_samples *fsc_samples_to_floats(const fsc_samples *from, fsc_sample sample, int count,
                                         fsc_samples *room);

/* From the source's type of sample to the destination's. */
typedef void fsc_colour_map(const void *data, const fsc_samples *from, fsc_samples *to, int count);

/* Stores each colour of the source as `map` makes it, or as it is if that is NULL, and alpha as any
 * definition does. A grey destination takes the red. */
fsc_status fsc_map_colours(const fsc_job *job, fsc_colour_map *map, const void *data, fsc_cpu *cpu,
                           fsc_error *error);

/* Four vectors of rounded values, as the 8-bit or 16-bit samples from number `at` on. */
FSC_INLINE void fsc_store_whole(fsc_samples *to, fsc_sample sample, int at,
                                const fsc_u32s values[4])
{
    if (sample == FSC_SAMPLE_U8) {
        fsc_store(to->bytes + at, fsc_narrow(values));
    } else {
        fsc_store_u16(to->words + at, fsc_narrow_to_u16(values[0], values[1]));
        fsc_store_u16(to->words + at + FSC_LANES_16, fsc_narrow_to_u16(values[2], values[3]));
    }
}

#endif
