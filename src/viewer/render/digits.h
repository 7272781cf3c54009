/* The glyphs of numbers as distances from their strokes, so that a shader can print pixels' values
 * at any size, with no font and nothing read back. */
#ifndef VIEWER_RENDER_DIGITS_H
#define VIEWER_RENDER_DIGITS_H

#include <stdint.h>

enum { DIGITS_GLYPHS = 17, DIGITS_WIDTH = DIGITS_GLYPHS * 14 * 2, DIGITS_HEIGHT = 24 * 2 };

/* "0123456789-.enaif" side by side, top row first. */
void digits_draw(uint8_t distances[DIGITS_HEIGHT][DIGITS_WIDTH]);

#endif
