#include "pictures.h"

#include <math.h>
#include <stdlib.h>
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

/* One channel takes the unrounded luma, so that its low bits vary as a deep picture's do. */
static void put(fsc_frame *frame, size_t index, uint32_t colour, uint32_t alpha)
{
    double luma =
        (0.299 * (colour & 255) + 0.587 * (colour >> 8 & 255) + 0.114 * (colour >> 16 & 255)) / 255;
    if (frame->format == FSC_FORMAT_GREY16) {
        ((uint16_t *)frame->pixels)[index] = (uint16_t)lrint(luma * UINT16_MAX);
    } else if (frame->format == FSC_FORMAT_GREY32F) {
        ((float *)frame->pixels)[index] = (float)luma;
    } else {
        ((uint32_t *)frame->pixels)[index] = (colour & 0xFFFFFF) | alpha << 24;
    }
}

static double level(const fsc_frame *frame, size_t index)
{
    return frame->format == FSC_FORMAT_GREY16
               ? ((const uint16_t *)frame->pixels)[index] / (double)UINT16_MAX
               : ((const float *)frame->pixels)[index];
}

double picture_difference(const fsc_frame *first, const fsc_frame *second, int margin)
{
    if (fsc_format_sample(first->format) == FSC_SAMPLE_U8) {
        return memcmp(first->pixels, second->pixels, first->stride * (size_t)first->height) != 0;
    }
    double largest = 0;
    for (int y = margin; y < first->height - margin; y++) {
        for (int x = margin; x < first->width - margin; x++) {
            size_t index = (size_t)y * (size_t)first->width + (size_t)x;
            const bool same = level(first, index) == level(second, index);
            double difference = same ? 0 : fabs(level(first, index) - level(second, index));
            if (isnan(difference)) {
                return INFINITY;
            }
            largest = difference > largest ? difference : largest;
        }
    }
    return largest;
}

double picture_mean_difference(const fsc_frame *first, const fsc_frame *second)
{
    const bool colour = first->format == FSC_FORMAT_RGBA8;
    const size_t count = (size_t)first->width * (size_t)first->height * (colour ? 4 : 1);
    const uint8_t *bytes[] = {first->pixels, second->pixels};
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        if (!colour && level(first, index) != level(second, index)) {
            sum += fabs(level(first, index) - level(second, index));
        } else if (colour && index % 4 < 3) {
            sum += abs(bytes[0][index] - bytes[1][index]) * 4.0 / 3;
        }
    }
    return sum / (double)count;
}

double picture_share_beyond(const fsc_frame *first, const fsc_frame *second, int margin, int levels)
{
    size_t beyond = 0;
    size_t count = 0;
    for (int y = margin; y < first->height - margin; y++) {
        const uint8_t *rows[] = {(const uint8_t *)first->pixels + (size_t)y * first->stride,
                                 (const uint8_t *)second->pixels + (size_t)y * second->stride};
        for (int x = margin; x < first->width - margin; x++) {
            for (int byte = 4 * x; byte < 4 * x + 3; byte++, count++) {
                beyond += abs(rows[0][byte] - rows[1][byte]) > levels;
            }
        }
    }
    return (double)beyond / (double)count;
}

bool picture_paint(const char *kind, const fsc_frame *photo, fsc_frame *frame)
{
    enum { PHOTO, TRANSPARENT, NOISE, FLAT, SPIRAL, CHEQUERS, DOTS, UNKNOWN };
    const char *const names[] = {"photo",  "transparent", "noise", "flat",
                                 "spiral", "chequers",    "dots"};
    int chosen = PHOTO;
    while (chosen < UNKNOWN && strcmp(kind, names[chosen]) != 0) {
        chosen++;
    }
    size_t index = 0;
    uint64_t random = 1;
    for (int y = 0; y < frame->height; y++) {
        const uint32_t *row =
            (const uint32_t *)photo->pixels + (size_t)mirrored(y, photo->height) * photo->width;
        for (int x = 0; x < frame->width; x++) {
            random = random * 6364136223846793005ULL + 1;
            uint32_t colour = 0x806040;
            if (chosen <= TRANSPARENT) {
                colour = row[mirrored(x, photo->width)];
            } else if (chosen == NOISE) {
                colour = (uint32_t)(random >> 32);
            } else if (chosen == SPIRAL) {
                colour = spiral(x - frame->width / 2.0, y - frame->height / 2.0);
            } else if (chosen == CHEQUERS || chosen == DOTS) {
                colour = (chosen == DOTS ? x | y : x ^ y) & 1 ? 0 : 0xFFFFFF;
            }
            const int ramp = 256 * (x + y) / (frame->width + frame->height);
            put(frame, index++, colour, chosen == TRANSPARENT ? (uint32_t)ramp : 255);
        }
    }
    frame->opaque = chosen != TRANSPARENT;
    return chosen != UNKNOWN;
}
