#include "pictures.h"

#include <math.h>
#include <string.h>

static int mirrored(int position, int size)
{
    position %= 2 * size;
    return position < size ? position : 2 * size - 1 - position;
}

/* One faint edge that winds out from a bright dot: the longest path for Canny's hysteresis. */
static uint32_t spiral(double x, double y)
{
    const double pitch = 24;
    double distance = hypot(x, y);
    double turns = distance / pitch + atan2(y, x) / (2 * M_PI);
    bool arm = turns - floor(turns) < 0.5;
    return 0x010101U * (distance < pitch && arm ? 255 : arm ? 120 : 100);
}

bool picture_paint(const char *kind, const fsc_frame *photo, fsc_frame *frame)
{
    enum { PHOTO, NOISE, FLAT, SPIRAL, UNKNOWN };
    const char *const names[] = {"photo", "noise", "flat", "spiral"};
    int chosen = PHOTO;
    while (chosen < UNKNOWN && strcmp(kind, names[chosen]) != 0) {
        chosen++;
    }
    uint32_t *pixel = frame->pixels;
    uint64_t random = 1;
    for (int y = 0; y < frame->height; y++) {
        const uint32_t *row =
            (const uint32_t *)photo->pixels + (size_t)mirrored(y, photo->height) * photo->width;
        for (int x = 0; x < frame->width; x++) {
            random = random * 6364136223846793005ULL + 1;
            uint32_t colour = 0x806040;
            if (chosen == PHOTO) {
                colour = row[mirrored(x, photo->width)];
            } else if (chosen == NOISE) {
                colour = (uint32_t)(random >> 32);
            } else if (chosen == SPIRAL) {
                colour = spiral(x - frame->width / 2.0, y - frame->height / 2.0);
            }
            *pixel++ = colour | 0xFF000000U;
        }
    }
    frame->opaque = true;
    return chosen != UNKNOWN;
}
