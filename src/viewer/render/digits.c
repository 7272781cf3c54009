#include "viewer/render/digits.h"

#include <math.h>

/* A digit is 10 by 16 units, with y downwards, in the middle of a cell of 14 by 24. */
enum { TEXELS_PER_UNIT = 2, MARGIN_X = 2, MARGIN_Y = 4, RANGE_UNITS = 8, PIECES_PER_ARC = 20 };
enum { CELL_TEXELS = DIGITS_WIDTH / DIGITS_GLYPHS };
enum { MINUS = 10, POINT, LETTER_E, LETTER_N, LETTER_A, LETTER_I, LETTER_F };

/* A line from (x, y) to (a, b); or, given angles in degrees, an arc round (x, y) with radii a, b.
 */
typedef struct stroke {
    int glyph;
    double x, y, a, b;
    double from, to;
} stroke;

static const stroke strokes[] = {
    {0, 5, 5.5, 4.5, 5.5, 180, 360},
    {0, 5, 10.5, 4.5, 5.5, 0, 180},
    {0, 0.5, 5.5, 0.5, 10.5, 0, 0},
    {0, 9.5, 5.5, 9.5, 10.5, 0, 0},
    {1, 6, 0, 6, 16, 0, 0},
    {1, 2, 3, 6, 0, 0, 0},
    {2, 5, 4.3, 4.2, 4.3, 190, 395},
    {2, 8.44, 6.77, 0.8, 16, 0, 0},
    {2, 0.8, 16, 9.4, 16, 0, 0},
    {3, 4.8, 3.8, 4, 3.8, 205, 450},
    {3, 4.8, 11.8, 4.5, 4.2, 270, 518},
    {4, 7.5, 16, 7.5, 0, 0, 0},
    {4, 7.5, 0, 0.3, 11.5, 0, 0},
    {4, 0.3, 11.5, 9.8, 11.5, 0, 0},
    {5, 8.7, 0, 1.9, 0, 0, 0},
    {5, 1.9, 0, 1.3, 7.6, 0, 0},
    {5, 4.8, 11, 4.6, 5, 222, 512},
    {6, 5, 11.2, 4.5, 4.8, 0, 360},
    {6, 6.5, 10.5, 6, 10.5, 180, 285},
    {7, 0.6, 0, 9.4, 0, 0, 0},
    {7, 9.4, 0, 3.4, 16, 0, 0},
    {8, 5, 3.8, 3.8, 3.8, 0, 360},
    {8, 5, 11.8, 4.5, 4.2, 0, 360},
    {9, 5, 4.8, 4.5, 4.8, 0, 360},
    {9, 3.5, 5.5, 6, 10.5, 0, 105},
    {MINUS, 1.5, 9, 8.5, 9, 0, 0},
    {POINT, 5, 15.4, 0.6, 0.6, 0, 360},
    {LETTER_E, 5, 10.7, 4.3, 5.3, 45, 360},
    {LETTER_E, 0.7, 10.5, 9.3, 10.5, 0, 0},
    {LETTER_N, 1, 5.4, 1, 16, 0, 0},
    {LETTER_N, 5, 9.4, 4, 4, 180, 360},
    {LETTER_N, 9, 9.4, 9, 16, 0, 0},
    {LETTER_A, 4.8, 10.7, 4.2, 5.3, 0, 360},
    {LETTER_A, 9, 5.4, 9, 16, 0, 0},
    {LETTER_I, 5, 5.4, 5, 16, 0, 0},
    {LETTER_I, 5, 1, 0.4, 0.4, 0, 360},
    {LETTER_F, 4, 3.5, 4, 16, 0, 0},
    {LETTER_F, 7.5, 3.5, 3.5, 3.5, 180, 290},
    {LETTER_F, 1, 6, 8, 6, 0, 0},
};

static double distance_to_line(const stroke *line, double x, double y)
{
    double across = line->a - line->x;
    double down = line->b - line->y;
    double along =
        ((x - line->x) * across + (y - line->y) * down) / (across * across + down * down);
    along = fmin(fmax(along, 0), 1);
    return hypot(x - line->x - along * across, y - line->y - along * down);
}

static void draw_line(uint8_t distances[DIGITS_HEIGHT][DIGITS_WIDTH], const stroke *line)
{
    for (int row = 0; row < DIGITS_HEIGHT; row++) {
        for (int column = 0; column < CELL_TEXELS; column++) {
            double away = distance_to_line(line, (column + 0.5) / TEXELS_PER_UNIT - MARGIN_X,
                                           (row + 0.5) / TEXELS_PER_UNIT - MARGIN_Y);
            uint8_t *texel = &distances[row][line->glyph * CELL_TEXELS + column];
            *texel = (uint8_t)fmin(*texel, round(away * UINT8_MAX / RANGE_UNITS));
        }
    }
}

static stroke piece_of_arc(const stroke *arc, int piece)
{
    double step = (arc->to - arc->from) / PIECES_PER_ARC * M_PI / 180;
    double angle = arc->from * M_PI / 180 + piece * step;
    return (stroke){.glyph = arc->glyph,
                    .x = arc->x + arc->a * cos(angle),
                    .y = arc->y + arc->b * sin(angle),
                    .a = arc->x + arc->a * cos(angle + step),
                    .b = arc->y + arc->b * sin(angle + step)};
}

void digits_draw(uint8_t distances[DIGITS_HEIGHT][DIGITS_WIDTH])
{
    for (int row = 0; row < DIGITS_HEIGHT; row++) {
        for (int column = 0; column < DIGITS_WIDTH; column++) {
            distances[row][column] = UINT8_MAX;
        }
    }
    for (const stroke *next = strokes; next < strokes + sizeof strokes / sizeof *strokes; next++) {
        if (next->from == next->to) {
            draw_line(distances, next);
            continue;
        }
        for (int piece = 0; piece < PIECES_PER_ARC; piece++) {
            stroke line = piece_of_arc(next, piece);
            draw_line(distances, &line);
        }
    }
}
