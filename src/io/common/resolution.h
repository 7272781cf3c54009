/* How large a picture's pixels are. */
#ifndef IO_COMMON_RESOLUTION_H
#define IO_COMMON_RESOLUTION_H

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
        return (image_resolution){0};
    }
    return inches > 0 ? (image_resolution){x / inches, y / inches, true}
                      : (image_resolution){x, y, false};
}

#endif
