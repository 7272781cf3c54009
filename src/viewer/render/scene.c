#include "viewer/render/scene.h"

static scene_layer layer_of(const image_display *display, display_side side,
                            const fsc_gl_image *texture)
{
    scene_layer layer = {texture, display->values[side], display_channel_range(display, side),
                         display_encodes(display, side)};
    layer.values.units.has_no_data &= display_shown_channel(display) != CHANNEL_ALPHA;
    return layer;
}

scene scene_describe(const workbench *bench, const preview_output *output, window_surface surface)
{
    const scene_layer original = layer_of(&bench->display, SIDE_ORIGINAL, output->original);
    scene next = {.picture = layer_of(&bench->display, SIDE_RESULT, output->result),
                  .revision = output->texture_revision,
                  .origin = view_origin(&bench->view),
                  .zoom = view_pixel_size(&bench->view),
                  .scale = surface.scale,
                  .area = bench->view.area,
                  .width = surface.width,
                  .height = surface.height,
                  .channel = display_shown_channel(&bench->display),
                  .grid = bench->grid,
                  .opaque = output->shown && output->shown->frame.opaque};
    if (bench->original || !output->result) {
        next.picture = original;
    } else if (output->original && bench->compare != COMPARE_NOTHING) {
        next.original = original;
        next.wipe_x = bench->compare == COMPARE_WIPE ? workbench_wipe_x(bench) : 0;
        next.gain = bench->compare == COMPARE_DIFFERENCE ? bench->gain : 0;
    }
    next.map = next.gain ? MAP_NONE : bench->display.map;
    return next;
}

/* A layer's values change only with its texture, which `revision` covers. */
static bool same_layer(const scene_layer *a, const scene_layer *b)
{
    return a->image == b->image && range_equal(a->range, b->range);
}

static bool same_point(view_point a, view_point b)
{
    return a.x == b.x && a.y == b.y;
}

bool scene_equal(const scene *a, const scene *b)
{
    return same_layer(&a->picture, &b->picture) && same_layer(&a->original, &b->original) &&
           a->revision == b->revision && same_point(a->origin, b->origin) &&
           same_point(a->zoom, b->zoom) && a->scale == b->scale && a->area.y == b->area.y &&
           a->area.width == b->area.width && a->area.height == b->area.height &&
           a->width == b->width && a->height == b->height && a->wipe_x == b->wipe_x &&
           a->gain == b->gain && a->channel == b->channel && a->map == b->map && a->grid == b->grid;
}
