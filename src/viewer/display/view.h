/* Where the image lies in the window. Window positions are in framebuffer pixels from the top left,
 * and image positions in its own pixels, so that (0.5, 0.5) is the middle of the first. */
#ifndef VIEWER_DISPLAY_VIEW_H
#define VIEWER_DISPLAY_VIEW_H

#include <stdbool.h>

#define VIEW_LARGEST_ZOOM 512.0

typedef struct view_point {
    double x;
    double y;
} view_point;

typedef struct view_area {
    int x;
    int y;
    int width;
    int height;
} view_area;

typedef struct window_surface {
    int width; /* in framebuffer pixels; 0 while minimised */
    int height;
    double scale; /* pixels to a point of the interface */
} window_surface;

typedef struct image_view {
    view_area area; /* the part of the window that the panel leaves */
    int width;      /* the image's */
    int height;
    view_point shape; /* of a pixel: its shorter side is 1 */
    double zoom;
    view_point centre; /* the image position in the middle of the area */
    bool fitted;       /* the zoom follows the area */
} image_view;

/* An image of a new size or shape is fitted; any other keeps the zoom and the pan. */
void view_set_image(image_view *view, int width, int height, view_point shape);
void view_set_area(image_view *view, view_area area);

void view_fit(image_view *view);
/* These keep what is at the window position `anchor` in its place. */
void view_zoom_to(image_view *view, double zoom, view_point anchor);
/* Whole steps land on powers of two whenever they pass one. */
void view_zoom_by(image_view *view, double steps, int steps_to_double, view_point anchor);
void view_pan(image_view *view, double right, double down);

/* Pans and zooms, if need be, until this part of the image is in sight and at least `least_side`
 * window pixels long. */
void view_reveal(image_view *view, view_area part, double least_side);

/* In window pixels. */
view_point view_pixel_size(const image_view *view);
view_point view_middle(const image_view *view);
bool view_point_equal(view_point first, view_point second);
bool view_area_holds(view_area area, view_point position);
/* The window position of the image's corner: whole numbers, so that 100% is exact. */
view_point view_origin(const image_view *view);
/* The image position under the middle of a window pixel, and the window position of an image's. */
view_point view_to_image(const image_view *view, view_point position);
view_point view_to_window(const image_view *view, view_point position);
/* False where the window position is not on the image. */
bool view_pixel_at(const image_view *view, view_point position, int *x, int *y);

#endif
