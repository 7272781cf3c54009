/* Border following, after Suzuki and Abe (1985). An object's first pixel is on its outer contour,
 * so there is no need to search for borders or to mark them. */
#include "engine/outlines.h"

#include <stdlib.h>

enum { DIRECTIONS = 8, WEST = 4, FIRST_CAPACITY = 4096 };

/* Anticlockwise from the east. */
static const fsc_position steps[DIRECTIONS] = {{1, 0},  {1, -1}, {0, -1}, {-1, -1},
                                               {-1, 0}, {-1, 1}, {0, 1},  {1, 1}};

static fsc_position neighbour(fsc_position of, int direction)
{
    return (fsc_position){of.x + steps[direction].x, of.y + steps[direction].y};
}

static bool is_set(const fsc_bit_mask *mask, fsc_position at)
{
    return at.x >= 0 && at.x < mask->width && at.y >= 0 && at.y < mask->height &&
           (mask->words[at.y * mask->columns + at.x / 32] >> at.x % 32 & 1);
}

/* The first direction after `from` in which a pixel is set, or -1. `turn` is 1 or -1. */
static int search_round(const fsc_bit_mask *mask, fsc_position centre, int from, int turn)
{
    for (int turns = 1; turns <= DIRECTIONS; turns++) {
        const int direction = (from + turn * turns + DIRECTIONS) % DIRECTIONS;
        if (is_set(mask, neighbour(centre, direction))) {
            return direction;
        }
    }
    return -1;
}

static bool append(fsc_outlines *outlines, size_t *length, fsc_position position)
{
    if (*length == outlines->position_capacity) {
        const size_t capacity = *length > 0 ? 2 * *length : FIRST_CAPACITY;
        fsc_position *grown = realloc(outlines->positions, capacity * sizeof *grown);
        if (!grown) {
            return false;
        }
        outlines->positions = grown;
        outlines->position_capacity = capacity;
    }
    outlines->positions[(*length)++] = position;
    return true;
}

/* A contour may pass through its first pixel several times. It ends when it comes there from its
 * last pixel, which is the first one's next neighbour clockwise. */
static bool trace(fsc_outlines *outlines, size_t *length, const fsc_bit_mask *mask,
                  fsc_position first)
{
    const int to_last = search_round(mask, first, WEST, -1);
    if (to_last < 0) {
        return append(outlines, length, first);
    }
    fsc_position here = first;
    int back = to_last;
    do {
        if (!append(outlines, length, here)) {
            return false;
        }
        const int onward = search_round(mask, here, back, 1);
        here = neighbour(here, onward);
        back = (onward + DIRECTIONS / 2) % DIRECTIONS;
    } while (here.x != first.x || here.y != first.y || back != to_last);
    return true;
}

bool fsc_outlines_trace(fsc_outlines *outlines, const fsc_bit_mask *mask, const fsc_object *objects,
                        int count)
{
    if ((size_t)count >= outlines->start_capacity) {
        size_t *grown = realloc(outlines->starts, ((size_t)count + 1) * sizeof *grown);
        if (!grown) {
            return false;
        }
        outlines->starts = grown;
        outlines->start_capacity = (size_t)count + 1;
    }
    size_t length = 0;
    outlines->starts[0] = 0;
    for (int index = 0; index < count; index++) {
        const fsc_position first = {objects[index].first_x, objects[index].y};
        if (!trace(outlines, &length, mask, first)) {
            return false;
        }
        outlines->starts[index + 1] = length;
    }
    return true;
}

void fsc_outlines_free(fsc_outlines *outlines)
{
    free(outlines->positions);
    free(outlines->starts);
    *outlines = (fsc_outlines){0};
}
