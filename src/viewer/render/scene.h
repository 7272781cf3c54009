/* All that the drawn image depends on. It is drawn again only when this changes. */
#ifndef VIEWER_RENDER_SCENE_H
#define VIEWER_RENDER_SCENE_H

#include "viewer/model/workbench.h"
#include "viewer/render/preview.h"

/* The original or the result, and how its values become brightnesses. */
typedef struct scene_layer {
    const fsc_gl_image *image; /* NULL if it is not on show */
    value_summary values;
    fsc_range range;
    bool encoded;
} scene_layer;

typedef struct scene {
    scene_layer picture;
    scene_layer original; /* to compare it with */
    uint64_t revision;
    view_point origin;
    view_point zoom;
    double scale;
    view_area area;
    int width;
    int height;
    int wipe_x; /* the original is left of it */
    int gain;   /* 0 unless the difference is shown */
    display_channel channel;
    colour_map map;
    bool grid;
    bool opaque;
} scene;

scene scene_describe(const workbench *bench, const preview_output *output, window_surface surface);
bool scene_equal(const scene *a, const scene *b);

#endif
