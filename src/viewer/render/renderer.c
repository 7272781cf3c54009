#include "viewer/render/renderer.h"

#include "viewer/model/messages.h"
#include "viewer/render/digits.h"

#include "fsc_glad.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

extern const unsigned char quad_vert[];
extern const unsigned char image_frag[];

/* The fragment shader's switches. */
enum { DIFFERENCE = 1, PAIRS = 2, DETAIL = 4, VARIANTS = 8 };
enum { PICTURE_UNIT, ORIGINAL_UNIT, DIGITS_UNIT };
/* In points. */
enum { CHECKER_SIDE = 8, GRID_ZOOM = 12, VALUES_ZOOM = 56, TALLEST_LINE = 26, WIPE_WIDTH = 2 };

static const float BACKGROUND[] = {16 / 255.0F, 17 / 255.0F, 20 / 255.0F, 1};
static const float WIPE_COLOUR[] = {1, 1, 1, 1};

/* All that the drawn image depends on. It is drawn again only when this changes. */
typedef struct scene {
    const fsc_gl_image *picture;
    const fsc_gl_image *original;
    uint64_t revision;
    view_point origin;
    double zoom;
    double scale;
    view_area area;
    int width;
    int height;
    int wipe_x; /* the original is left of it */
    int gain;   /* 0 unless the difference is shown */
    bool grid;
    bool opaque;
} scene;

struct image_renderer {
    GLuint programs[VARIANTS];
    GLuint vertices;
    GLuint digits;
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
    for (int i = 0; i < VARIANTS; i++) {
        glDeleteProgram(self->programs[i]);
    }
    glDeleteVertexArrays(1, &self->vertices);
    glDeleteTextures(1, &self->digits);
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteRenderbuffers(1, &self->pixels);
    free(self);
}

static void attach_shader(GLuint program, GLenum kind, const unsigned char *source, int variant)
{
    char header[128];
    snprintf(header, sizeof header,
             "#version 330 core\n#define DIFFERENCE %d\n#define PAIRS %d\n#define DETAIL %d\n",
             !!(variant & DIFFERENCE), !!(variant & PAIRS), !!(variant & DETAIL));
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 2, (const char *[]){header, (const char *)source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static fsc_status use_program(image_renderer *self, int variant, fsc_error *error)
{
    GLuint *program = &self->programs[variant];
    if (!*program) {
        *program = glCreateProgram();
        attach_shader(*program, GL_VERTEX_SHADER, quad_vert, variant);
        attach_shader(*program, GL_FRAGMENT_SHADER, image_frag, variant);
        glLinkProgram(*program);
    }
    GLint linked = 0;
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        glGetProgramInfoLog(*program, sizeof log, NULL, log);
        return fsc_fail(error, FSC_ERROR_GL, "OpenGL refused the viewer's shader: %s", log);
    }
    glUseProgram(*program);
    return FSC_OK;
}

static void bind_texture(int unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

static void bind_digits(image_renderer *self)
{
    bool drawn = self->digits != 0;
    if (!drawn) {
        glGenTextures(1, &self->digits);
    }
    bind_texture(DIGITS_UNIT, self->digits);
    if (drawn) {
        return;
    }
    uint8_t distances[DIGITS_HEIGHT][DIGITS_WIDTH];
    digits_draw(distances);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, DIGITS_WIDTH, DIGITS_HEIGHT, 0, GL_RED, GL_UNSIGNED_BYTE,
                 distances);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

static void set_number(GLuint program, const char *name, double value)
{
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

static void set_pair(GLuint program, const char *name, double x, double y)
{
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

static void set_scene_uniforms(GLuint program, const scene *next)
{
    double side = round(CHECKER_SIDE * next->scale);
    double points = next->zoom / next->scale;
    glUniform1i(glGetUniformLocation(program, "picture"), PICTURE_UNIT);
    glUniform1i(glGetUniformLocation(program, "original"), ORIGINAL_UNIT);
    glUniform1i(glGetUniformLocation(program, "digits"), DIGITS_UNIT);
    set_number(program, "texels_per_pixel", 1 / next->zoom);
    set_number(program, "window_height", next->height);
    set_pair(program, "checker_origin", fmod(next->origin.x, 2 * side),
             fmod(next->origin.y, 2 * side));
    set_number(program, "checker_side", side);
    set_number(program, "gain", next->gain);
    set_number(program, "grid_strength", fmin(0.06 + points / 256, 0.2));
    set_number(program, "line_height",
               points < VALUES_ZOOM ? 0 : fmin(next->zoom * 0.23, TALLEST_LINE * next->scale));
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

static void draw_tile(GLuint program, const scene *next, const fsc_gl_tile *tile, int from_x,
                      int to_x)
{
    view_point start = {next->origin.x + tile->x * next->zoom,
                        next->origin.y + tile->y * next->zoom};
    /* However thin the picture, it gets a line of pixels. */
    double right = fmax(round(start.x + tile->width * next->zoom), next->origin.x + 1);
    double bottom = fmax(round(start.y + tile->height * next->zoom), next->origin.y + 1);
    if (!clip(next, fmax(round(start.x), from_x), round(start.y), fmin(right, to_x), bottom)) {
        return;
    }
    view_point corner = {-start.x / next->zoom, -start.y / next->zoom};
    view_point base = {fmax(floor(corner.x), 0), fmax(floor(corner.y), 0)};
    glUniform2i(glGetUniformLocation(program, "base"), (int)base.x, (int)base.y);
    set_pair(program, "corner", corner.x - base.x, corner.y - base.y);
    bind_texture(PICTURE_UNIT, tile->texture);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static fsc_status draw_images(image_renderer *self, const scene *next, fsc_error *error)
{
    int variant = (next->gain ? DIFFERENCE : 0) |
                  (next->zoom < 1 && next->opaque && !next->gain ? PAIRS : 0) |
                  (next->grid && next->zoom >= GRID_ZOOM * next->scale ? DETAIL : 0);
    fsc_status status = use_program(self, variant, error);
    if (status != FSC_OK) {
        return status;
    }
    GLuint program = self->programs[variant];
    set_scene_uniforms(program, next);
    if (variant & DETAIL) {
        bind_digits(self);
    }
    glBindVertexArray(self->vertices);
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < fsc_gl_image_tile_count(next->picture); i++) {
        if (next->original) {
            const fsc_gl_tile *tile = fsc_gl_image_tile(next->original, i);
            bind_texture(ORIGINAL_UNIT, tile->texture);
            draw_tile(program, next, tile, 0, next->wipe_x);
        }
        draw_tile(program, next, fsc_gl_image_tile(next->picture, i), next->wipe_x, next->width);
    }
    double half = round(WIPE_WIDTH * next->scale / 2);
    if (next->original && !next->gain &&
        clip(next, next->wipe_x - half, 0, next->wipe_x + half, next->height)) {
        glClearBufferfv(GL_COLOR, 0, WIPE_COLOUR);
    }
    glDisable(GL_SCISSOR_TEST);
    /* CUDA maps the textures next, and ImGui expects the first unit. */
    bind_texture(ORIGINAL_UNIT, 0);
    bind_texture(PICTURE_UNIT, 0);
    return FSC_OK;
}

static scene describe(const workbench *bench, const preview_output *output, window_surface surface)
{
    scene next = {.picture = output->result,
                  .revision = output->texture_revision,
                  .origin = view_origin(&bench->view),
                  .zoom = bench->view.zoom,
                  .scale = surface.scale,
                  .area = bench->view.area,
                  .width = surface.width,
                  .height = surface.height,
                  .grid = bench->grid,
                  .opaque = output->shown && output->shown->frame.opaque};
    if (bench->original || !output->result) {
        next.picture = output->original;
    } else if (output->original && bench->compare != COMPARE_NOTHING) {
        next.original = output->original;
        next.wipe_x = bench->compare == COMPARE_WIPE ? workbench_wipe_x(bench) : 0;
        next.gain = bench->compare == COMPARE_DIFFERENCE ? bench->gain : 0;
    }
    return next;
}

static bool same_scene(const scene *a, const scene *b)
{
    return a->picture == b->picture && a->original == b->original && a->revision == b->revision &&
           a->origin.x == b->origin.x && a->origin.y == b->origin.y && a->zoom == b->zoom &&
           a->scale == b->scale && a->area.y == b->area.y && a->area.width == b->area.width &&
           a->area.height == b->area.height && a->width == b->width && a->height == b->height &&
           a->wipe_x == b->wipe_x && a->gain == b->gain && a->grid == b->grid;
}

fsc_status renderer_draw(image_renderer *self, const workbench *bench, const preview_output *output,
                         window_surface surface, fsc_error *error)
{
    scene next = describe(bench, output, surface);
    fsc_status status = FSC_OK;
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glViewport(0, 0, next.width, next.height);
    if (next.width != self->drawn.width || next.height != self->drawn.height) {
        glBindRenderbuffer(GL_RENDERBUFFER, self->pixels);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, next.width, next.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  self->pixels);
    }
    if (!same_scene(&next, &self->drawn)) {
        glClearBufferfv(GL_COLOR, 0, BACKGROUND);
        if (next.picture) {
            status = draw_images(self, &next, error);
        }
        self->drawn = next;
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, next.width, next.height, 0, 0, next.width, next.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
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
