/* A projective map from positions in one image to positions in another. As in view.h, (0.5, 0.5)
 * is the middle of the first pixel. */
#ifndef VIEWER_DISPLAY_TRANSFORM_H
#define VIEWER_DISPLAY_TRANSFORM_H

#include "viewer/display/view.h"

/* Row by row, it takes (x, y, 1) to (wx, wy, w). Where w is not positive lies the far side of a
 * perspective's horizon. */
typedef struct transform {
    double matrix[9];
} transform;

/* Multiplies by `scale`, and then adds `shift`. */
transform transform_scaling(view_point scale, view_point shift);
transform transform_shift(double x, double y);
transform transform_then(transform first, transform second);
transform transform_inverse(transform map);
/* NaN beyond the horizon. */
view_point transform_apply(transform map, view_point position);

/* Whether it only shifts and scales, with no mirroring. If so, it gives the two. */
bool transform_is_scaling(transform map, view_point *scale, view_point *shift);
bool transform_is_identity(transform map);
bool transform_equal(transform first, transform second);

/* The size of a frame, and where its pixels lie in the chain's source. */
typedef struct frame_geometry {
    int width;
    int height;
    transform to_source;
} frame_geometry;

transform geometry_between(const frame_geometry *from, const frame_geometry *to);
/* The pixel that a position in the source went to. False if that is outside the frame. */
bool geometry_find_pixel(const frame_geometry *frame, view_point in_source, int *x, int *y);
/* Whether rows have become columns, as after a quarter turn. */
bool geometry_is_transposed(const frame_geometry *frame);

#endif
