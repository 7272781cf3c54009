#include "io/decoders/orientation.h"

#include <string.h>

/* Turning reads down columns, so it goes in bands that are narrow enough to stay in the cache. */
enum { BAND = 32 };

static inline void gather(uint8_t *to, const uint8_t *from, ptrdiff_t step, int count, size_t size)
{
    for (int index = 0; index < count; index++) {
        memcpy(to + (size_t)index * size, from + index * step, size);
    }
}

/* Each size is a constant in its own loop, so that a copy is one move. */
static void gather_pixels(uint8_t *to, const uint8_t *from, ptrdiff_t step, int count, size_t size)
{
    size == 1   ? gather(to, from, step, count, 1)
    : size == 2 ? gather(to, from, step, count, 2)
    : size == 4 ? gather(to, from, step, count, 4)
    : size == 8 ? gather(to, from, step, count, 8)
                : gather(to, from, step, count, 16);
}

fsc_status orientation_apply(const fsc_frame *stored, int orientation, fsc_frame *upright,
                             fsc_error *error)
{
    bool transposed = orientation_transposes(orientation);
    bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    int width = transposed ? stored->height : stored->width;
    int height = transposed ? stored->width : stored->height;
    fsc_status status =
        fsc_frame_create_as(NULL, width, height, stored->format, FSC_MEMORY_HOST, upright, error);
    if (status != FSC_OK) {
        return status;
    }
    upright->opaque = stored->opaque;

    ptrdiff_t size = (ptrdiff_t)fsc_format_pixel_bytes(stored->format);
    ptrdiff_t stride = (ptrdiff_t)stored->stride;
    const uint8_t *corner = (const uint8_t *)stored->pixels +
                            (from_bottom ? (stored->height - 1) * stride : 0) +
                            (from_right ? (stored->width - 1) * size : 0);
    ptrdiff_t next_column = from_right ? -size : size;
    ptrdiff_t next_row = from_bottom ? -stride : stride;
    ptrdiff_t across = transposed ? next_row : next_column;
    ptrdiff_t down = transposed ? next_column : next_row;
    int band = transposed ? BAND : width;
    for (int left = 0; left < width; left += band) {
        int count = left + band < width ? band : width - left;
        for (int y = 0; y < height; y++) {
            uint8_t *row = (uint8_t *)upright->pixels + (size_t)y * upright->stride;
            gather_pixels(row + left * size, corner + y * down + left * across, across, count,
                          (size_t)size);
        }
    }
    return FSC_OK;
}
