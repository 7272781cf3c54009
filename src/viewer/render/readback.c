#include "viewer/render/readback.h"

#include "fsc_glad.h"

#include <math.h>

static void read_tile(const fsc_gl_tile *tile, view_area area, float (*pixels)[4])
{
    const int left = area.x > tile->x ? area.x : tile->x;
    const int top = area.y > tile->y ? area.y : tile->y;
    const int width = (int)fmin(area.x + area.width, tile->x + tile->width) - left;
    const int height = (int)fmin(area.y + area.height, tile->y + tile->height) - top;
    if (width > 0 && height > 0) {
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               tile->texture, 0);
        glReadPixels(left - tile->x, top - tile->y, width, height, GL_RGBA, GL_FLOAT,
                     pixels + (top - area.y) * area.width + (left - area.x));
    }
}

void readback_area(const fsc_gl_image *shown, view_area area, float (*pixels)[4])
{
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glPixelStorei(GL_PACK_ROW_LENGTH, area.width);
    for (int i = 0; i < fsc_gl_image_tile_count(shown); i++) {
        read_tile(fsc_gl_image_tile(shown, i), area, pixels);
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glDeleteFramebuffers(1, &framebuffer);

    /* GL gives integers as shares of their greatest value, and grey as red alone. */
    const fsc_format format = fsc_gl_image_format(shown);
    const float unit = fsc_format_range(format, NULL).white;
    const bool grey = fsc_format_layout(format) == FSC_LAYOUT_GREY;
    for (int i = 0; i < area.width * area.height; i++) {
        float *pixel = pixels[i];
        for (int channel = 0; channel < 4 && unit > 1; channel++) {
            pixel[channel] = roundf(pixel[channel] * unit);
        }
        if (grey) {
            pixel[1] = pixel[2] = pixel[0];
        }
    }
}
