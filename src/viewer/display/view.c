#include "viewer/display/view.h"

#include <math.h>

static double fitting_zoom(const image_view *view)
{
    double across = fmax(view->area.width, 1) / fmax(view->width * view->shape.x, 1);
    double down = fmax(view->area.height, 1) / fmax(view->height * view->shape.y, 1);
    return fmin(fmin(across, down), VIEW_LARGEST_ZOOM);
}

void view_fit(image_view *view)
{
    view->zoom = fitting_zoom(view);
    view->centre = (view_point){view->width / 2.0, view->height / 2.0};
    view->fitted = true;
}

void view_set_image(image_view *view, int width, int height, view_point shape)
{
    if (width == view->width && height == view->height && shape.x == view->shape.x &&
        shape.y == view->shape.y) {
        return;
    }
    view->width = width;
    view->height = height;
    view->shape = shape;
    view_fit(view);
}

void view_set_area(image_view *view, view_area area)
{
    view->area = area;
    if (view->fitted) {
        view_fit(view);
    }
}

view_point view_pixel_size(const image_view *view)
{
    return (view_point){view->zoom * view->shape.x, view->zoom * view->shape.y};
}

view_point view_middle(const image_view *view)
{
    return (view_point){view->area.x + view->area.width / 2.0,
                        view->area.y + view->area.height / 2.0};
}

bool view_point_equal(view_point first, view_point second)
{
    return first.x == second.x && first.y == second.y;
}

bool view_area_holds(view_area area, view_point position)
{
    return position.x >= area.x && position.x < area.x + area.width && position.y >= area.y &&
           position.y < area.y + area.height;
}

/* The image may leave the middle of the area, but never the area. */
static double keep_in_sight(double centre, int image_size, int area_size, double zoom)
{
    double slack = area_size * 0.4 / zoom;
    return fmin(fmax(centre, -slack), image_size + slack);
}

void view_pan(image_view *view, double right, double down)
{
    view_point size = view_pixel_size(view);
    view->centre.x =
        keep_in_sight(view->centre.x - right / size.x, view->width, view->area.width, size.x);
    view->centre.y =
        keep_in_sight(view->centre.y - down / size.y, view->height, view->area.height, size.y);
    view->fitted = false;
}

void view_zoom_to(image_view *view, double zoom, view_point anchor)
{
    zoom = fmin(fmax(zoom, fmin(fitting_zoom(view), 1) / 4), VIEW_LARGEST_ZOOM);
    view_point middle = view_middle(view);
    double growth = zoom / view->zoom;
    view->zoom = zoom;
    view_pan(view, (anchor.x - middle.x) * (1 - growth), (anchor.y - middle.y) * (1 - growth));
}

void view_zoom_by(image_view *view, double steps, int steps_to_double, view_point anchor)
{
    double level = log2(view->zoom) * steps_to_double + steps;
    if (steps == round(steps)) {
        level = round(level);
    }
    view_zoom_to(view, exp2(level / steps_to_double), anchor);
}

view_point view_origin(const image_view *view)
{
    view_point middle = view_middle(view);
    view_point size = view_pixel_size(view);
    return (view_point){floor(middle.x - view->centre.x * size.x + 0.5),
                        floor(middle.y - view->centre.y * size.y + 0.5)};
}

view_point view_to_image(const image_view *view, view_point position)
{
    view_point origin = view_origin(view);
    view_point size = view_pixel_size(view);
    return (view_point){(floor(position.x) + 0.5 - origin.x) / size.x,
                        (floor(position.y) + 0.5 - origin.y) / size.y};
}

view_point view_to_window(const image_view *view, view_point position)
{
    view_point origin = view_origin(view);
    view_point size = view_pixel_size(view);
    return (view_point){origin.x + position.x * size.x, origin.y + position.y * size.y};
}

void view_reveal(image_view *view, view_area part, double least_side)
{
    const view_point size = {part.width * view->shape.x, part.height * view->shape.y};
    const double largest = fmin(view->area.width / size.x, view->area.height / size.y);
    const double smallest = exp2(ceil(log2(least_side / fmax(size.x, size.y))));
    const view_point start = view_to_window(view, (view_point){part.x, part.y});
    const view_point end =
        view_to_window(view, (view_point){part.x + part.width, part.y + part.height});
    const bool in_sight = view_area_holds(view->area, start) &&
                          view_area_holds(view->area, (view_point){end.x - 1, end.y - 1});
    const bool too_small = view->zoom * fmax(size.x, size.y) < least_side;
    if (too_small || !in_sight) {
        view_zoom_to(view, fmin(too_small ? smallest : view->zoom, largest), view_middle(view));
        view->centre = (view_point){part.x + part.width / 2.0, part.y + part.height / 2.0};
    }
}

bool view_pixel_at(const image_view *view, view_point position, int *x, int *y)
{
    view_point pixel = view_to_image(view, position);
    if (!view_area_holds(view->area, position) ||
        !view_area_holds((view_area){0, 0, view->width, view->height}, pixel)) {
        return false;
    }
    *x = (int)pixel.x;
    *y = (int)pixel.y;
    return true;
}
