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

/* A column's parabola, less the x^2 that all share, is the line height - 2·x·column. */
typedef struct parabola {
    uint64_t column;
    uint64_t height;
} parabola;

FUNCTION parabola parabola_of(GLOBAL const uint16_t *gaps, uint64_t column)
{
    const parabola made = {column, column * column + (uint64_t)gaps[column] * gaps[column]};
    return made;
}

/* Whether the middle one is nowhere below both of the others. */
FUNCTION bool is_hidden(parabola left, parabola middle, parabola right)
{
    return middle.height * (right.column - left.column) >=
           left.height * (right.column - middle.column) +
               right.height * (middle.column - left.column);
}

/* Lists the columns from `first` up to `end` whose parabolas are part of the envelope, and returns
 * how many. Each is added once and removed at most once. */
FUNCTION int find_envelope(GLOBAL const uint16_t *gaps, int first, int end,
                           GLOBAL uint16_t *columns)
{
    int count = 0;
    parabola last = {0, 0};
    parabola before_last = last;
    for (int column = first; column < end; column++) {
        if (gaps[column] == NO_ZERO) {
            continue;
        }
        const parabola next = parabola_of(gaps, (uint64_t)column);
        while (count > 1 && is_hidden(before_last, last, next)) {
            count--;
            last = before_last;
            before_last = parabola_of(gaps, columns[fsc_max(count - 2, 0)]);
        }
        columns[count++] = (uint16_t)column;
        before_last = last;
        last = next;
    }
    return count;
}

/* Gives each x from `first` up to `end` its owner: the column of that list, which is not empty,
 * whose parabola is lowest there. Each column marks where it takes over, and a running maximum
 * fills in the rest, so no branch depends on the picture. */
FUNCTION void find_owners(GLOBAL const uint16_t *gaps, GLOBAL const uint16_t *columns, int count,
                          int first, int end, GLOBAL uint16_t *owners)
{
    for (int x = first; x < end; x++) {
        owners[x] = columns[0];
    }
    parabola left = parabola_of(gaps, columns[0]);
    for (int index = 1; index < count; index++) {
        const parabola right = parabola_of(gaps, columns[index]);
        const double crossing =
            ((double)right.height - (double)left.height) / (2 * (int)(right.column - left.column));
        if (crossing >= end - 1) {
            break;
        }
        owners[crossing < first ? first : (int)crossing + 1] = (uint16_t)right.column;
        left = right;
    }
    uint16_t owner = 0;
    for (int x = first; x < end; x++) {
        owner = owners[x] > owner ? owners[x] : owner;
        owners[x] = owner;
    }
}

FUNCTION float hypotenuse(double across, double gap)
{
    return (float)sqrt(across * across + gap * gap);
}

#endif
