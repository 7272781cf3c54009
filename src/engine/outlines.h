/* Outer contours, traced on the host from a mask of one bit a pixel. */
#ifndef FSC_ENGINE_OUTLINES_H
#define FSC_ENGINE_OUTLINES_H

#include <filterscope/objects.h>

typedef struct fsc_bit_mask {
    const uint32_t *words;
    int columns; /* words in a row */
    int width;
    int height;
} fsc_bit_mask;

/* Object N's outline is the positions from starts[N] up to starts[N + 1]. A zeroed one is ready for
 * use, and its memory only grows. */
typedef struct fsc_outlines {
    fsc_position *positions;
    size_t *starts;
    size_t position_capacity;
    size_t start_capacity;
} fsc_outlines;

/* Takes time in proportion to the outlines' length. False if memory ran out. */
bool fsc_outlines_trace(fsc_outlines *outlines, const fsc_bit_mask *mask, const fsc_object *objects,
                        int count);
void fsc_outlines_free(fsc_outlines *outlines);

#endif
