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
    transform placement; /* from the result's positions to its own */
    /* If that only shifts and scales, these say where it lies in the window. Otherwise they are the
     * result's. */
    bool upright;
    view_point origin;
    view_point zoom;
} scene_layer;

typedef struct scene {
    scene_layer picture;
    scene_layer original; /* to compare it with */
    scene_layer outlined; /* its objects are drawn over the picture */
    uint64_t revision;
    view_point origin; /* the result's */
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
} scene;

scene scene_describe(const workbench *bench, const preview_output *output, window_surface surface);
/* Whether each of the result's pixels has the original's at the same place of the same tile. */
bool scene_sides_match(const scene *next);
bool scene_equal(const scene *a, const scene *b);

#endif
