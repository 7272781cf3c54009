#include "viewer/render/renderer.h"

#include "viewer/common/messages.h"
#include "viewer/render/fault_paint.h"
#include "viewer/render/marks.h"
#include "viewer/render/shader.h"

#include "fsc_glad.h"

#include <math.h>
#include <stdlib.h>

enum { WIPE_WIDTH_POINTS = 2 };

static const float BACKGROUND[] = {16 / 255.0F, 17 / 255.0F, 20 / 255.0F, 1};
static const float WIPE_COLOUR[] = {1, 1, 1, 1};

struct image_renderer {
    image_shader shader;
    GLuint marks; /* their program */
    fault_paint faults;
    GLuint vertices;
    GLuint framebuffer;
    GLuint pixels;
    scene drawn;
};

fsc_status renderer_create(image_renderer **result, fsc_error *error)
{
    image_renderer *self = calloc(1, sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    glGenVertexArrays(1, &self->vertices);
    glGenFramebuffers(1, &self->framebuffer);
    glGenRenderbuffers(1, &self->pixels);
    *result = self;
    return FSC_OK;
}

void renderer_destroy(image_renderer *self)
{
    if (!self) {
        return;
    }
    shader_destroy(&self->shader);
    glDeleteProgram(self->marks);
    fault_paint_destroy(&self->faults);
    glDeleteVertexArrays(1, &self->vertices);
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteRenderbuffers(1, &self->pixels);
    free(self);
}

/* Limits drawing to these window positions; false if that leaves nothing. */
static bool clip(const scene *next, double left, double top, double right, double bottom)
{
    left = fmax(left, next->area.x);
    top = fmax(top, next->area.y);
    right = fmin(right, next->area.x + next->area.width);
    bottom = fmin(bottom, next->area.y + next->area.height);
    if (right <= left || bottom <= top) {
        return false;
    }
    glScissor((int)left, next->height - (int)bottom, (int)(right - left), (int)(bottom - top));
    return true;
}

static bool clip_to_tile(const scene *next, const scene_layer *layer, const fsc_gl_tile *tile,
                         int from_x, int to_x)
{
    if (!layer->upright) { /* the shader finds its edges */
        return clip(next, from_x, 0, to_x, next->height);
    }
    view_point start = {layer->origin.x + tile->x * layer->zoom.x,
                        layer->origin.y + tile->y * layer->zoom.y};
    /* However thin the picture, it gets a line of pixels. */
    double right = fmax(round(start.x + tile->width * layer->zoom.x), round(layer->origin.x) + 1);
    double bottom = fmax(round(start.y + tile->height * layer->zoom.y), round(layer->origin.y) + 1);
    return clip(next, fmax(round(start.x), from_x), round(start.y), fmin(right, to_x), bottom);
}

/* After a change of geometry, the difference may need any of the original's tiles. */
static void draw_tile(const image_renderer *self, const scene *next, const scene_layer *layer,
                      int index, int from_x, int to_x)
{
    const fsc_gl_tile *tile = fsc_gl_image_tile(layer->image, index);
    if (!clip_to_tile(next, layer, tile, from_x, to_x)) {
        return;
    }
    const bool any = next->gain && !scene_sides_match(next);
    const int end = any ? fsc_gl_image_tile_count(next->original.image) : index + 1;
    for (int other = any ? 0 : index; other < end; other++) {
        shader_set_tile(&self->shader, next, layer, tile,
                        next->gain ? fsc_gl_image_tile(next->original.image, other) : NULL);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}

static fsc_status draw_layer(image_renderer *self, const scene *next, const scene_layer *layer,
                             int from_x, int to_x, fsc_error *error)
{
    fsc_status status = shader_use(&self->shader, next, layer, error);
    for (int i = 0; status == FSC_OK && i < fsc_gl_image_tile_count(layer->image); i++) {
        draw_tile(self, next, layer, i, from_x, to_x);
    }
    return status;
}

static fsc_status draw_images(image_renderer *self, const scene *next, fsc_error *error)
{
    glEnable(GL_SCISSOR_TEST);
    fsc_status status = draw_layer(self, next, &next->picture, next->wipe_x, next->width, error);
    if (status == FSC_OK && next->original.image && !next->gain) {
        status = draw_layer(self, next, &next->original, 0, next->wipe_x, error);
        double half = round(WIPE_WIDTH_POINTS * next->scale / 2);
        if (clip(next, next->wipe_x - half, 0, next->wipe_x + half, next->height)) {
            glClearBufferfv(GL_COLOR, 0, WIPE_COLOUR);
        }
    }
    if (status == FSC_OK && next->outlined.image) {
        glEnable(GL_BLEND);
        status = draw_layer(self, next, &next->outlined, 0, next->width, error);
        glDisable(GL_BLEND);
    }
    glDisable(GL_SCISSOR_TEST);
    shader_unbind_tiles();
    return status;
}

fsc_status renderer_draw(image_renderer *self, const workbench *bench, const preview_output *output,
                         window_surface surface, fsc_error *error)
{
    scene next = scene_describe(bench, output, surface);
    fsc_status status = FSC_OK;
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glViewport(0, 0, next.width, next.height);
    glBindVertexArray(self->vertices);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (next.width != self->drawn.width || next.height != self->drawn.height) {
        glBindRenderbuffer(GL_RENDERBUFFER, self->pixels);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, next.width, next.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  self->pixels);
    }
    if (!scene_equal(&next, &self->drawn)) {
        glClearBufferfv(GL_COLOR, 0, BACKGROUND);
        if (next.picture.image) {
            status = draw_images(self, &next, error);
        }
        self->drawn = next;
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, next.width, next.height, 0, 0, next.width, next.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (status == FSC_OK && clip(&next, 0, 0, next.width, next.height)) {
        glEnable(GL_SCISSOR_TEST);
        glEnable(GL_BLEND);
        status = fault_paint_draw(&self->faults, bench, surface, error);
        if (status == FSC_OK) {
            status = marks_draw(&self->marks, bench, surface, error);
        }
        glDisable(GL_BLEND);
        glDisable(GL_SCISSOR_TEST);
    }
    messages_trace("draw");
    return status;
}

fsc_status renderer_capture(window_surface surface, fsc_frame *frame, fsc_error *error)
{
    fsc_status status =
        fsc_frame_create(NULL, surface.width, surface.height, FSC_MEMORY_HOST, frame, error);
    if (status != FSC_OK) {
        return status;
    }
    glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, frame->pixels);
    uint8_t *bytes = frame->pixels;
    for (size_t i = 3; i < frame->stride * (size_t)frame->height; i += 4) {
        bytes[i] = UINT8_MAX;
    }
    frame->origin = FSC_ORIGIN_BOTTOM;
    frame->opaque = true;
    return FSC_OK;
}
