#include "viewer/render/scene.h"

static scene_layer layer_of(const workbench *bench, display_side side, const fsc_gl_image *texture)
{
    const image_display *display = &bench->display;
    scene_layer layer = {.image = texture,
                         .values = display->values[side],
                         .range = display_channel_range(display, side),
                         .encoded = display_encodes(display, side),
                         .placement = geometry_between(&display->values[SIDE_RESULT].geometry,
                                                       &display->values[side].geometry),
                         .origin = view_origin(&bench->view),
                         .zoom = view_pixel_size(&bench->view)};
    layer.values.units.has_no_data &= display_shown_channel(display) != CHANNEL_ALPHA;
    view_point scale, shift;
    layer.upright = transform_is_scaling(layer.placement, &scale, &shift);
    if (layer.upright) {
        layer.zoom = (view_point){layer.zoom.x / scale.x, layer.zoom.y / scale.y};
        layer.origin.x -= shift.x * layer.zoom.x;
        layer.origin.y -= shift.y * layer.zoom.y;
    }
    return layer;
}

scene scene_describe(const workbench *bench, const preview_output *output, window_surface surface)
{
    const scene_layer original = layer_of(bench, SIDE_ORIGINAL, output->original);
    scene next = {.picture = layer_of(bench, SIDE_RESULT, output->result),
                  .revision = output->texture_revision,
                  .origin = view_origin(&bench->view),
                  .zoom = view_pixel_size(&bench->view),
                  .scale = surface.scale,
                  .area = bench->view.area,
                  .width = surface.width,
                  .height = surface.height,
                  .channel = display_shown_channel(&bench->display),
                  .grid = bench->grid};
    const comparison compare = output->original ? workbench_comparison(bench) : COMPARE_NOTHING;
    if (bench->original || !output->result) {
        next.picture = original;
    } else if (compare == COMPARE_OBJECTS) {
        next.outlined = next.picture;
        next.picture = original;
    } else if (compare != COMPARE_NOTHING) {
        next.original = original;
        next.wipe_x = compare == COMPARE_WIPE ? workbench_wipe_x(bench) : 0;
        next.gain = compare == COMPARE_DIFFERENCE ? bench->gain : 0;
    }
    next.map = next.gain ? MAP_NONE : bench->display.map;
    return next;
}

bool scene_sides_match(const scene *next)
{
    const frame_geometry *result = &next->picture.values.geometry;
    const frame_geometry *original = &next->original.values.geometry;
    return transform_is_identity(next->original.placement) && result->width == original->width &&
           result->height == original->height;
}

/* A layer's values change only with its texture, which `revision` covers. */
static bool same_layer(const scene_layer *a, const scene_layer *b)
{
    return a->image == b->image && range_equal(a->range, b->range);
}

bool scene_equal(const scene *a, const scene *b)
{
    return same_layer(&a->picture, &b->picture) && same_layer(&a->original, &b->original) &&
           same_layer(&a->outlined, &b->outlined) && a->revision == b->revision &&
           view_point_equal(a->origin, b->origin) && view_point_equal(a->zoom, b->zoom) &&
           a->scale == b->scale && a->area.y == b->area.y && a->area.width == b->area.width &&
           a->area.height == b->area.height && a->width == b->width && a->height == b->height &&
           a->wipe_x == b->wipe_x && a->gain == b->gain && a->channel == b->channel &&
           a->map == b->map && a->grid == b->grid;
}
