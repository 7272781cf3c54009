/* How large a picture's pixels are. */
#ifndef IO_COMMON_RESOLUTION_H
#define IO_COMMON_RESOLUTION_H

#include <math.h>
#include <stdbool.h>

/* Zeroed if it is unknown. */
typedef struct image_resolution {
    double x;
    double y;
    bool absolute; /* they are pixels an inch; otherwise only their ratio means anything */
} image_resolution;

#define RESOLUTION_CENTIMETRE (1 / 2.54)
#define RESOLUTION_METRE (100 / 2.54)

/* From pixels a unit. The unit is `inches` long, or 0 if the file names none. Programs write 1:1
 * with no unit, or zeros, when they do not know. */
static inline image_resolution resolution_from(double x, double y, double inches)
{
    const double most = 1e12;
    if (!(x > 0 && y > 0 && x < most && y < most) || (inches == 0 && x == 1 && y == 1)) {
        return (image_resolution){0, 0, false};
    }
    return inches > 0 ? (image_resolution){x / inches, y / inches, true}
                      : (image_resolution){x, y, false};
}

/* From whole pixels a metre, which cannot say 300 an inch exactly: 11,811 is taken to mean that. */
static inline image_resolution resolution_from_metres(double x, double y)
{
    image_resolution whole =
        resolution_from(round(x / RESOLUTION_METRE), round(y / RESOLUTION_METRE), 1);
    bool meant = round(whole.x * RESOLUTION_METRE) == x && round(whole.y * RESOLUTION_METRE) == y;
    return meant ? whole : resolution_from(x, y, RESOLUTION_METRE);
}

/* That of a result, from its source's and fsc_result's `to_source`. The picture keeps its size on
 * paper, so halving the pixels halves the resolution. A change of perspective leaves none. */
static inline image_resolution resolution_after(image_resolution source, const double to_source[9])
{
    const double *m = to_source;
    if (source.x == 0 || m[6] != 0 || m[7] != 0) {
        return (image_resolution){0, 0, false};
    }
    const double aspect = source.x / source.y;
    return resolution_from(source.x * fabs(m[8]) / hypot(m[0], m[3] * aspect),
                           source.y * fabs(m[8]) / hypot(m[1] / aspect, m[4]), source.absolute);
}

/* For a file that says it twice: the first is kept, unless only the second has a unit. */
static inline void resolution_offer(image_resolution *kept, image_resolution offered)
{
    if (kept->x == 0 || (offered.absolute && !kept->absolute)) {
        *kept = offered;
    }
}

#endif
