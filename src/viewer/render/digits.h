/* The ten digits as distances from their strokes, so that a shader can print pixels' values at any
 * size, with no font and nothing read back. */
#ifndef VIEWER_RENDER_DIGITS_H
#define VIEWER_RENDER_DIGITS_H

#include <stdint.h>

enum { DIGITS_WIDTH = 10 * 14 * 2, DIGITS_HEIGHT = 24 * 2 };

/* Side by side from 0, top row first. */
void digits_draw(uint8_t distances[DIGITS_HEIGHT][DIGITS_WIDTH]);

#endif
