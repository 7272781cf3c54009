#include "cli/sweep/font.h"

#include <math.h>

#include <stb_easy_font.h>

#include "io/files/file.h"
#include "platform/font.h"

enum {
    LARGEST_FONT_FILE = 16 << 20,
    GLYPH_SIDE = 128,
    BUILT_IN_HEIGHT = 12,
    BUILT_IN_MOST_BARS = 64
};

static bool load_outlines(font *face)
{
    static const char *const families[] = {"DejaVu Sans", NULL};
    os_font_files files = os_font_find(families);
    const bool loaded =
        files.regular && file_read(files.regular, LARGEST_FONT_FILE, &face->file, NULL) == FSC_OK &&
        face->file.size > 1024 && stbtt_InitFont(&face->outlines, face->file.bytes, 0);
    os_font_files_destroy(&files);
    if (!loaded) {
        buffer_destroy(&face->file);
    }
    return loaded;
}

void font_open(font *face, int size)
{
    *face = (font){0};
    if (load_outlines(face)) {
        face->scale = stbtt_ScaleForMappingEmToPixels(&face->outlines, (float)size);
        face->line_height = size * 7 / 5;
    } else {
        face->scale = ceilf((float)size / BUILT_IN_HEIGHT);
        face->line_height = BUILT_IN_HEIGHT * (int)face->scale;
    }
}

void font_close(font *face)
{
    buffer_destroy(&face->file);
}

static char printable(char letter)
{
    return (char)(letter >= ' ' && letter <= '~' ? letter : '?');
}

static float advance_of(const font *face, char letter)
{
    char text[] = {printable(letter), '\0'};
    int advance = 0;
    if (face->file.bytes) {
        stbtt_GetCodepointHMetrics(&face->outlines, text[0], &advance, NULL);
    } else {
        advance = stb_easy_font_width(text);
    }
    return (float)advance * face->scale;
}

int font_width(const font *face, const char *text)
{
    float width = 0;
    for (; *text; text++) {
        width += advance_of(face, *text);
    }
    return (int)ceilf(width);
}

static void blend_pixel(fsc_frame *canvas, int x, int y, colour ink, int coverage)
{
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height) {
        return;
    }
    uint8_t *pixel = (uint8_t *)canvas->pixels + (size_t)y * canvas->stride + (size_t)x * 4;
    for (int channel = 0; channel < 3; channel++) {
        pixel[channel] += (ink.channels[channel] - pixel[channel]) * coverage / 255;
    }
}

static void draw_outline(const font *face, fsc_frame *canvas, float x, int y, colour ink,
                         char letter)
{
    const float shift = x - floorf(x);
    int left;
    int top;
    int right;
    int bottom;
    stbtt_GetCodepointBitmapBoxSubpixel(&face->outlines, letter, face->scale, face->scale, shift, 0,
                                        &left, &top, &right, &bottom);
    const int width = right - left;
    const int height = bottom - top;
    if (width > GLYPH_SIDE || height > GLYPH_SIDE) {
        return;
    }
    uint8_t coverage[GLYPH_SIDE * GLYPH_SIDE] = {0};
    stbtt_MakeCodepointBitmapSubpixel(&face->outlines, coverage, width, height, width, face->scale,
                                      face->scale, shift, 0, letter);
    const int baseline = y + face->line_height * 3 / 4;
    for (int at = 0; at < width * height; at++) {
        blend_pixel(canvas, (int)x + left + at % width, baseline + top + at / width, ink,
                    coverage[at]);
    }
}

/* A letter of the built-in font is upright bars, each given by four corners. */
static void draw_built_in(const font *face, fsc_frame *canvas, int x, int y, colour ink,
                          char letter)
{
    struct {
        float x, y, z;
        uint8_t tint[4];
    } bars[BUILT_IN_MOST_BARS][4];
    char text[] = {letter, '\0'};
    const int count = stb_easy_font_print(0, 2, text, NULL, bars, sizeof bars);
    const int scale = (int)face->scale;
    for (int bar = 0; bar < count; bar++) {
        for (int row = (int)bars[bar][0].y * scale; row < (int)bars[bar][2].y * scale; row++) {
            for (int column = (int)bars[bar][0].x * scale; column < (int)bars[bar][2].x * scale;
                 column++) {
                blend_pixel(canvas, x + column, y + row, ink, 255);
            }
        }
    }
}

void font_draw(const font *face, fsc_frame *canvas, int x, int y, colour ink, const char *text)
{
    for (float pen = (float)x; *text; text++) {
        if (face->file.bytes) {
            draw_outline(face, canvas, pen, y, ink, printable(*text));
        } else {
            draw_built_in(face, canvas, (int)pen, y, ink, printable(*text));
        }
        pen += advance_of(face, *text);
    }
}
