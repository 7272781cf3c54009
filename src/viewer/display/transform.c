#include "viewer/display/transform.h"

#include <math.h>

/* Small enough to move no pixel of the largest image visibly. */
static const double NEGLIGIBLE = 1e-12;
/* A position on the line between two pixels, as after halving, goes to the second whatever the
 * rounding. display.glsl does the same. */
static const double NUDGE = 1.0 / 1024;

transform transform_scaling(view_point scale, view_point shift)
{
    return (transform){{scale.x, 0, shift.x, 0, scale.y, shift.y, 0, 0, 1}};
}

transform transform_shift(double x, double y)
{
    return transform_scaling((view_point){1, 1}, (view_point){x, y});
}

transform transform_then(transform first, transform second)
{
    transform product = {{0}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            for (int i = 0; i < 3; i++) {
                product.matrix[3 * row + column] +=
                    second.matrix[3 * row + i] * first.matrix[3 * i + column];
            }
        }
    }
    return product;
}

static double cofactor(const double *matrix, int row, int column)
{
    const double *upper = matrix + 3 * ((row + 1) % 3);
    const double *lower = matrix + 3 * ((row + 2) % 3);
    const int left = (column + 1) % 3;
    const int right = (column + 2) % 3;
    return upper[left] * lower[right] - upper[right] * lower[left];
}

transform transform_inverse(transform map)
{
    double determinant = 0;
    for (int column = 0; column < 3; column++) {
        determinant += map.matrix[column] * cofactor(map.matrix, 0, column);
    }
    transform inverse;
    for (int i = 0; i < 9; i++) {
        inverse.matrix[i] = cofactor(map.matrix, i % 3, i / 3) / determinant;
    }
    return inverse;
}

view_point transform_apply(transform map, view_point position)
{
    const double *m = map.matrix;
    const double w = m[6] * position.x + m[7] * position.y + m[8];
    if (!(w > 0)) {
        return (view_point){NAN, NAN};
    }
    return (view_point){(m[0] * position.x + m[1] * position.y + m[2]) / w,
                        (m[3] * position.x + m[4] * position.y + m[5]) / w};
}

bool transform_is_scaling(transform map, view_point *scale, view_point *shift)
{
    const double *m = map.matrix;
    *scale = (view_point){m[0] / m[8], m[4] / m[8]};
    *shift = (view_point){m[2] / m[8], m[5] / m[8]};
    return fabs(m[1]) + fabs(m[3]) + fabs(m[6]) + fabs(m[7]) < NEGLIGIBLE * m[8] && scale->x > 0 &&
           scale->y > 0;
}

bool transform_is_identity(transform map)
{
    view_point scale, shift;
    return transform_is_scaling(map, &scale, &shift) &&
           fabs(scale.x - 1) + fabs(scale.y - 1) < NEGLIGIBLE &&
           fabs(shift.x) + fabs(shift.y) < NUDGE;
}

bool transform_equal(transform first, transform second)
{
    bool equal = true;
    for (int i = 0; i < 9; i++) {
        equal = equal && first.matrix[i] == second.matrix[i];
    }
    return equal;
}

transform geometry_between(const frame_geometry *from, const frame_geometry *to)
{
    return transform_equal(from->to_source, to->to_source)
               ? transform_shift(0, 0)
               : transform_then(from->to_source, transform_inverse(to->to_source));
}

bool geometry_find_pixel(const frame_geometry *frame, view_point in_source, int *x, int *y)
{
    view_point position = transform_apply(transform_inverse(frame->to_source), in_source);
    position = (view_point){position.x + NUDGE, position.y + NUDGE};
    if (!view_area_holds((view_area){0, 0, frame->width, frame->height}, position)) {
        return false;
    }
    *x = (int)position.x;
    *y = (int)position.y;
    return true;
}

bool geometry_is_transposed(const frame_geometry *frame)
{
    const double *m = frame->to_source.matrix;
    return fabs(m[1] * m[3]) > fabs(m[0] * m[4]);
}
