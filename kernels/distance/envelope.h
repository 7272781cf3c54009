/* The second half of an exact distance transform, for the definition and the CPU's tuned code. A
 * pixel's `gap` is how far up or down its own column the nearest zero is. Seen from x along the
 * row, each column then offers a parabola, (x - column)^2 + gap^2, and the squared distance is the
 * lower envelope of those (Felzenszwalb and Huttenlocher). Portable. */
#ifndef FSC_KERNELS_DISTANCE_ENVELOPE_H
#define FSC_KERNELS_DISTANCE_ENVELOPE_H

#include "kernels/common/portable.h"

/* The gap in a column that has no zero. No frame is tall enough for a real one to reach it. */
enum { NO_ZERO = 65535 };

/* The gap of the next pixel in a sweep along a column. */
FUNCTION uint16_t next_gap(uint16_t gap, bool at_zero)
{
    return at_zero ? 0 : (uint16_t)(gap + (gap != NO_ZERO));
}

FUNCTION uint64_t parabola(GLOBAL const uint16_t *gaps, int column, int x)
{
    const uint64_t across = (uint64_t)abs(x - column);
    return across * across + (uint64_t)gaps[column] * gaps[column];
}

/* Whether the middle parabola is nowhere below both of the others. */
FUNCTION bool is_hidden(GLOBAL const uint16_t *gaps, int left, int middle, int right)
{
    return parabola(gaps, middle, 0) * (uint64_t)(right - left) >=
           parabola(gaps, left, 0) * (uint64_t)(right - middle) +
               parabola(gaps, right, 0) * (uint64_t)(middle - left);
}

/* Lists the columns from `first` up to `end` whose parabolas are part of the envelope, and returns
 * how many. Each is added once and removed at most once. */
FUNCTION int find_envelope(GLOBAL const uint16_t *gaps, int first, int end,
                           GLOBAL uint16_t *columns)
{
    int count = 0;
    for (int column = first; column < end; column++) {
        if (gaps[column] == NO_ZERO) {
            continue;
        }
        while (count > 1 && is_hidden(gaps, columns[count - 2], columns[count - 1], column)) {
            count--;
        }
        columns[count++] = (uint16_t)column;
    }
    return count;
}

/* Fills distances[first] up to distances[end] from that list. */
FUNCTION void walk_envelope(GLOBAL const uint16_t *gaps, GLOBAL const uint16_t *columns, int count,
                            int first, int end, GLOBAL float *distances)
{
    int at = 0;
    for (int x = first; x < end; x++) {
        while (at + 1 < count &&
               parabola(gaps, columns[at + 1], x) <= parabola(gaps, columns[at], x)) {
            at++;
        }
        distances[x] = count > 0 ? (float)sqrt((double)parabola(gaps, columns[at], x)) : INFINITY;
    }
}

#endif
