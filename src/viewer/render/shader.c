#include "viewer/render/shader.h"

#include "viewer/render/digits.h"
#include "viewer/render/program.h"

#include "fsc_glad.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

extern const unsigned char quad_vert[];
extern const unsigned char display_glsl[];
extern const unsigned char values_glsl[];
extern const unsigned char image_frag[];
extern const unsigned char outlines_frag[];

/* The fragment shader's switches, and the variant that has a fragment shader of its own. */
enum { DIFFERENCE = 1, PAIRS = 2, DETAIL = 4, MAPPED = 8, MOVED = 16, OUTLINES = 32 };
enum { PICTURE_UNIT, ORIGINAL_UNIT, DIGITS_UNIT, COLOUR_MAP_UNIT };
enum { COLOUR_MAP_ENTRIES = 256 };
/* In points. */
enum { CHECKER_SIDE = 8, GRID_ZOOM = 12, TALLEST_LINE = 26 };
static const double SHORTEST_LINE = 12.8;
static const double THICK_OUTLINE_ZOOM = 1.5;

/* A line's height as a share of the pixel's side: four lines must fit, or a float's 11 glyphs. */
static const double INTEGER_LINE = 0.23;
static const double FLOAT_LINE = 0.145;
/* In ranges. It is finite so that two infinities do not differ by NaN. */
static const double LONGEST_REACH = 1000;

static fsc_status use_variant(image_shader *self, int variant, fsc_error *error)
{
    char definitions[160];
    snprintf(definitions, sizeof definitions,
             "#define DIFFERENCE %d\n#define PAIRS %d\n#define DETAIL %d\n#define MAPPED %d\n"
             "#define MOVED %d\n",
             !!(variant & DIFFERENCE), !!(variant & PAIRS), !!(variant & DETAIL),
             !!(variant & MAPPED), !!(variant & MOVED));
    const program_sources pixels = {
        definitions, quad_vert, {display_glsl, values_glsl, image_frag}};
    const program_sources outlines = {definitions, quad_vert, {display_glsl, outlines_frag}};
    const fsc_status status =
        program_use(&self->programs[variant], variant == OUTLINES ? &outlines : &pixels, error);
    self->in_use = self->programs[variant];
    return status;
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

static void set_field(GLuint program, const char *mapping, const char *field, double value)
{
    char name[64];
    snprintf(name, sizeof name, "%s.%s", mapping, field);
    program_set_number(program, name, value);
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
    program_set_number(program, "gain", next->gain);
    program_set_number(program, "difference_reach", shared ? LONGEST_REACH : 0);
    program_set_pair(program, "to_original", factor, to.black - from.black * factor);
}

static double shorter_side(const scene_layer *layer)
{
    return fmin(layer->zoom.x, layer->zoom.y);
}

static void set_detail(GLuint program, const scene *next, const scene_layer *layer)
{
    const bool floats = values_sample(&layer->values) == FSC_SAMPLE_F32 ||
                        (next->gain && values_sample(&next->original.values) == FSC_SAMPLE_F32);
    const double points = shorter_side(layer) / next->scale;
    const double line = points * (floats ? FLOAT_LINE : INTEGER_LINE);
    program_set_number(program, "grid_strength", fmin(0.06 + points / 256, 0.2));
    program_set_number(program, "line_height",
                       line < SHORTEST_LINE ? 0 : fmin(line, TALLEST_LINE) * next->scale);
}

static void set_scene(GLuint program, const scene *next)
{
    const double side = round(CHECKER_SIDE * next->scale);
    program_set_integer(program, "picture", PICTURE_UNIT);
    program_set_integer(program, "original", ORIGINAL_UNIT);
    program_set_integer(program, "digits", DIGITS_UNIT);
    program_set_integer(program, "colour_map", COLOUR_MAP_UNIT);
    program_set_integer(program, "false_colour", next->map != MAP_NONE);
    program_set_integer(program, "channel", (int)next->channel);
    program_set_number(program, "window_height", next->height);
    program_set_pair(program, "checker_origin", fmod(next->origin.x, 2 * side),
                     fmod(next->origin.y, 2 * side));
    program_set_number(program, "checker_side", side);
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
    const bool moved = next->gain ? !scene_sides_match(next) : !layer->upright;
    const bool pairs = shorter_side(layer) < 1 && layer->values.opaque && !next->gain && !mapped;
    const bool detail =
        next->grid && layer->upright && shorter_side(layer) >= GRID_ZOOM * next->scale;
    if (layer == &next->outlined) {
        return OUTLINES;
    }
    return (next->gain ? DIFFERENCE : 0) | (pairs ? PAIRS : 0) | (detail ? DETAIL : 0) |
           (mapped ? MAPPED : 0) | (moved ? MOVED : 0);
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
    program_set_pair(self->in_use, "texels_per_pixel", 1 / layer->zoom.x, 1 / layer->zoom.y);
    bind_colour_map(self, next->map);
    if (variant == OUTLINES) {
        program_set_number(self->in_use, "black", layer->values.units.range.black);
        program_set_number(self->in_use, "thickness",
                           round(next->scale * (shorter_side(layer) > THICK_OUTLINE_ZOOM ? 2 : 1)));
    }
    if (variant & DIFFERENCE) {
        set_difference(self->in_use, next);
    }
    if (variant & DETAIL) {
        set_detail(self->in_use, next, layer);
        bind_digits(self);
    }
    return FSC_OK;
}

static void set_texel(GLuint program, const char *name, view_point texel)
{
    glUniform2i(glGetUniformLocation(program, name), (int)texel.x, (int)texel.y);
}

/* Sets the matrix from `position`'s space to a tile's texels. So that floats stay precise where it
 * matters, those count from the one nearest to where `position` goes, which is set as `base`. */
static void set_placement(GLuint program, transform to_layer, view_point position,
                          const fsc_gl_tile *tile, const char *base)
{
    const view_point placed = transform_apply(to_layer, position);
    const view_point texel = {fmin(fmax(floor(placed.x - tile->x), 0), tile->width),
                              fmin(fmax(floor(placed.y - tile->y), 0), tile->height)};
    const transform whole =
        transform_then(to_layer, transform_shift(-tile->x - texel.x, -tile->y - texel.y));
    program_set_transform(program, "placement", whole);
    set_texel(program, base, texel);
}

void shader_set_tile(const image_shader *self, const scene *next, const scene_layer *layer,
                     const fsc_gl_tile *tile, const fsc_gl_tile *original)
{
    const view_point corner = {-layer->origin.x / layer->zoom.x - tile->x,
                               -layer->origin.y / layer->zoom.y - tile->y};
    const view_point base = {fmax(floor(corner.x), 0), fmax(floor(corner.y), 0)};
    set_texel(self->in_use, "base", base);
    program_set_pair(self->in_use, "corner", corner.x - base.x, corner.y - base.y);
    if (original) {
        const transform to_result = transform_shift(tile->x + base.x, tile->y + base.y);
        set_placement(self->in_use, transform_then(to_result, next->original.placement),
                      (view_point){0, 0}, original, "original_base");
    } else if (!layer->upright) {
        const transform to_result = transform_inverse(transform_scaling(next->zoom, next->origin));
        set_placement(self->in_use, transform_then(to_result, layer->placement),
                      (view_point){next->width / 2.0, next->height / 2.0}, tile, "base");
    }
    bind_texture(ORIGINAL_UNIT, original ? original->texture : 0);
    bind_texture(PICTURE_UNIT, tile->texture);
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
