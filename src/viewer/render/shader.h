/* The program that draws a layer of a scene: its variants, uniforms and look-up textures. The GL
 * context must be current. */
#ifndef VIEWER_RENDER_SHADER_H
#define VIEWER_RENDER_SHADER_H

#include "viewer/render/scene.h"

enum { SHADER_VARIANTS = 33 };

/* Zeroed at first. Each part is made when it is first needed. */
typedef struct image_shader {
    unsigned programs[SHADER_VARIANTS];
    unsigned in_use;
    unsigned digits;
    unsigned colour_maps[MAP_COUNT];
} image_shader;

fsc_status shader_use(image_shader *self, const scene *next, const scene_layer *layer,
                      fsc_error *error);
/* Sets what the next quad shows. `original` is NULL unless the difference is shown. */
void shader_set_tile(const image_shader *self, const scene *next, const scene_layer *layer,
                     const fsc_gl_tile *tile, const fsc_gl_tile *original);
/* CUDA maps the textures next, and ImGui expects the first unit. */
void shader_unbind_tiles(void);
void shader_destroy(image_shader *self);

#endif
