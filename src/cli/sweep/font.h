/* Draws ASCII labels on a picture, in DejaVu Sans where the system has it and else in a plain
 * built-in font. */
#ifndef CLI_SWEEP_FONT_H
#define CLI_SWEEP_FONT_H

#include <filterscope/frame.h>

#include <stb_truetype.h>

#include "io/common/buffer.h"

typedef struct font {
    buffer file; /* empty for the built-in font */
    stbtt_fontinfo outlines;
    float scale;
    int line_height;
} font;

typedef struct colour {
    uint8_t channels[3];
} colour;

/* `size` is in pixels. */
void font_open(font *face, int size);
void font_close(font *face);

int font_width(const font *face, const char *text);
/* `x` and `y` are the line's top left corner. What falls outside the canvas is left out. */
void font_draw(const font *face, fsc_frame *canvas, int x, int y, colour ink, const char *text);

#endif
