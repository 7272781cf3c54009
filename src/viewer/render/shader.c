#include "viewer/render/shader.h"

#include "viewer/render/digits.h"

#include "fsc_glad.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

extern const unsigned char quad_vert[];
extern const unsigned char display_glsl[];
extern const unsigned char values_glsl[];
extern const unsigned char image_frag[];

/* The fragment shader's switches. */
enum { DIFFERENCE = 1, PAIRS = 2, DETAIL = 4, MAPPED = 8 };
enum { PICTURE_UNIT, ORIGINAL_UNIT, DIGITS_UNIT, COLOUR_MAP_UNIT };
enum { COLOUR_MAP_ENTRIES = 256 };
/* In points. */
enum { CHECKER_SIDE = 8, GRID_ZOOM = 12, TALLEST_LINE = 26 };
static const double SHORTEST_LINE = 12.8;

/* A line's height as a share of the pixel's side: four lines must fit, or a float's 11 glyphs. */
static const double INTEGER_LINE = 0.23;
static const double FLOAT_LINE = 0.145;
/* In ranges. It is finite so that two infinities do not differ by NaN. */
static const double LONGEST_REACH = 1000;

static void attach_shader(GLuint program, GLenum kind, const char *const *sources, int count)
{
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_program(int variant)
{
    char header[160];
    snprintf(header, sizeof header,
             "#version 330 core\n#define DIFFERENCE %d\n#define PAIRS %d\n#define DETAIL %d\n"
             "#define MAPPED %d\n",
             !!(variant & DIFFERENCE), !!(variant & PAIRS), !!(variant & DETAIL),
             !!(variant & MAPPED));
    const char *const vertex[] = {header, (const char *)quad_vert};
    const char *const fragment[] = {header, (const char *)display_glsl, (const char *)values_glsl,
                                    (const char *)image_frag};
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex, sizeof vertex / sizeof *vertex);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment, sizeof fragment / sizeof *fragment);
    glLinkProgram(program);
    return program;
}

static fsc_status use_variant(image_shader *self, int variant, fsc_error *error)
{
    if (!self->programs[variant]) {
        self->programs[variant] = link_program(variant);
    }
    self->in_use = self->programs[variant];
    GLint linked = 0;
    glGetProgramiv(self->in_use, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        glGetProgramInfoLog(self->in_use, sizeof log, NULL, log);
        return fsc_fail(error, FSC_ERROR_GL, "OpenGL refused the viewer's shader: %s", log);
    }
    glUseProgram(self->in_use);
    return FSC_OK;
}

static void bind_texture(int unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

/* Returns whether the texture is new, and so is yet to be filled. */
static bool bind_look_up(int unit, GLuint *texture)
{
    const bool is_new = *texture == 0;
    if (is_new) {
        glGenTextures(1, texture);
    }
    bind_texture(unit, *texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    return is_new;
}

static void bind_digits(image_shader *self)
{
    if (!bind_look_up(DIGITS_UNIT, &self->digits)) {
        return;
    }
    uint8_t distances[DIGITS_HEIGHT][DIGITS_WIDTH];
    digits_draw(distances);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, DIGITS_WIDTH, DIGITS_HEIGHT, 0, GL_RED, GL_UNSIGNED_BYTE,
                 distances);
}

static void bind_colour_map(image_shader *self, colour_map map)
{
    if (!bind_look_up(COLOUR_MAP_UNIT, &self->colour_maps[map])) {
        return;
    }
    uint8_t colours[COLOUR_MAP_ENTRIES][4];
    for (int entry = 0; entry < COLOUR_MAP_ENTRIES; entry++) {
        colour_map_at(map, entry / (COLOUR_MAP_ENTRIES - 1.0), colours[entry]);
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, COLOUR_MAP_ENTRIES, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 colours);
}

static void set_integer(GLuint program, const char *name, int value)
{
    glUniform1i(glGetUniformLocation(program, name), value);
}

static void set_number(GLuint program, const char *name, double value)
{
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

static void set_pair(GLuint program, const char *name, double x, double y)
{
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

static void set_field(GLuint program, const char *mapping, const char *field, double value)
{
    char name[64];
    snprintf(name, sizeof name, "%s.%s", mapping, field);
    set_number(program, name, value);
}

static void set_mapping(GLuint program, const char *name, const scene_layer *layer)
{
    const double span = range_span(layer->range);
    const double prescale = exp2(-fmin(fmax(logb(span), FLT_MIN_EXP), -FLT_MIN_EXP));
    set_field(program, name, "unit", fsc_format_range(layer->values.format, NULL).white);
    set_field(program, name, "prescale", prescale);
    set_field(program, name, "black", layer->range.black * prescale);
    set_field(program, name, "scale", 1 / (span * prescale));
    set_field(program, name, "no_data", layer->values.units.no_data);
    set_field(program, name, "has_no_data", layer->values.units.has_no_data);
    set_field(program, name, "encoded", layer->encoded);
}

static void set_difference(GLuint program, const scene *next)
{
    const scene_layer *result = &next->picture;
    const scene_layer *original = &next->original;
    const bool shared = values_comparable(&result->values, &original->values) &&
                        range_equal(result->range, original->range);
    const fsc_range from = result->values.units.range;
    const fsc_range to = original->values.units.range;
    const double factor = range_span(to) / range_span(from);
    set_mapping(program, "original_mapping", original);
    set_number(program, "gain", next->gain);
    set_number(program, "difference_reach", shared ? LONGEST_REACH : 0);
    set_pair(program, "to_original", factor, to.black - from.black * factor);
}

static double shorter_side(const scene *next)
{
    return fmin(next->zoom.x, next->zoom.y);
}

static void set_detail(GLuint program, const scene *next, const scene_layer *layer)
{
    const bool floats = values_sample(&layer->values) == FSC_SAMPLE_F32 ||
                        (next->gain && values_sample(&next->original.values) == FSC_SAMPLE_F32);
    const double points = shorter_side(next) / next->scale;
    const double line = points * (floats ? FLOAT_LINE : INTEGER_LINE);
    set_number(program, "grid_strength", fmin(0.06 + points / 256, 0.2));
    set_number(program, "line_height",
               line < SHORTEST_LINE ? 0 : fmin(line, TALLEST_LINE) * next->scale);
}

static void set_scene(GLuint program, const scene *next)
{
    const double side = round(CHECKER_SIDE * next->scale);
    set_integer(program, "picture", PICTURE_UNIT);
    set_integer(program, "original", ORIGINAL_UNIT);
    set_integer(program, "digits", DIGITS_UNIT);
    set_integer(program, "colour_map", COLOUR_MAP_UNIT);
    set_integer(program, "false_colour", next->map != MAP_NONE);
    set_integer(program, "channel", (int)next->channel);
    set_pair(program, "texels_per_pixel", 1 / next->zoom.x, 1 / next->zoom.y);
    set_number(program, "window_height", next->height);
    set_pair(program, "checker_origin", fmod(next->origin.x, 2 * side),
             fmod(next->origin.y, 2 * side));
    set_number(program, "checker_side", side);
}

/* Whether the texels are the brightnesses already. */
static bool is_plain(const scene_layer *layer)
{
    return values_sample(&layer->values) != FSC_SAMPLE_F32 && !layer->values.units.has_no_data &&
           range_equal(layer->range, fsc_format_range(layer->values.format, NULL));
}

static int choose_variant(const scene *next, const scene_layer *layer)
{
    const bool mapped = next->channel != CHANNEL_ALL || !is_plain(layer) ||
                        (next->gain && !is_plain(&next->original));
    const bool pairs = shorter_side(next) < 1 && next->opaque && !next->gain && !mapped;
    const bool detail = next->grid && shorter_side(next) >= GRID_ZOOM * next->scale;
    return (next->gain ? DIFFERENCE : 0) | (pairs ? PAIRS : 0) | (detail ? DETAIL : 0) |
           (mapped ? MAPPED : 0);
}

fsc_status shader_use(image_shader *self, const scene *next, const scene_layer *layer,
                      fsc_error *error)
{
    const int variant = choose_variant(next, layer);
    const fsc_status status = use_variant(self, variant, error);
    if (status != FSC_OK) {
        return status;
    }
    set_scene(self->in_use, next);
    set_mapping(self->in_use, "picture_mapping", layer);
    bind_colour_map(self, next->map);
    if (variant & DIFFERENCE) {
        set_difference(self->in_use, next);
    }
    if (variant & DETAIL) {
        set_detail(self->in_use, next, layer);
        bind_digits(self);
    }
    return FSC_OK;
}

void shader_set_tile(const image_shader *self, unsigned texture, unsigned original,
                     view_point corner)
{
    const view_point base = {fmax(floor(corner.x), 0), fmax(floor(corner.y), 0)};
    glUniform2i(glGetUniformLocation(self->in_use, "base"), (int)base.x, (int)base.y);
    set_pair(self->in_use, "corner", corner.x - base.x, corner.y - base.y);
    bind_texture(ORIGINAL_UNIT, original);
    bind_texture(PICTURE_UNIT, texture);
}

void shader_unbind_tiles(void)
{
    bind_texture(ORIGINAL_UNIT, 0);
    bind_texture(PICTURE_UNIT, 0);
}

void shader_destroy(image_shader *self)
{
    for (int i = 0; i < SHADER_VARIANTS; i++) {
        glDeleteProgram(self->programs[i]);
    }
    glDeleteTextures(1, &self->digits);
    glDeleteTextures(MAP_COUNT, self->colour_maps);
}
