#include "io/orientation.h"

/* Turning reads down columns, so it goes in bands that are narrow enough to stay in the cache. */
enum { BAND = 32 };

fsc_status orientation_apply(const fsc_frame *stored, int orientation, fsc_frame *upright,
                             fsc_error *error)
{
    bool transposed = orientation >= 5;
    bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    int width = transposed ? stored->height : stored->width;
    int height = transposed ? stored->width : stored->height;
    fsc_status status = fsc_frame_create(NULL, width, height, FSC_MEMORY_HOST, upright, error);
    if (status != FSC_OK) {
        return status;
    }
    upright->opaque = stored->opaque;

    ptrdiff_t pitch = (ptrdiff_t)(stored->stride / 4);
    const uint32_t *corner = (const uint32_t *)stored->pixels +
                             (from_bottom ? (stored->height - 1) * pitch : 0) +
                             (from_right ? stored->width - 1 : 0);
    ptrdiff_t next_column = from_right ? -1 : 1;
    ptrdiff_t next_row = from_bottom ? -pitch : pitch;
    ptrdiff_t across = transposed ? next_row : next_column;
    ptrdiff_t down = transposed ? next_column : next_row;
    int band = transposed ? BAND : width;
    for (int left = 0; left < width; left += band) {
        int right = left + band < width ? left + band : width;
        for (int y = 0; y < height; y++) {
            uint32_t *row = (uint32_t *)upright->pixels + (size_t)y * (size_t)width;
            for (int x = left; x < right; x++) {
                row[x] = corner[y * down + x * across];
            }
        }
    }
    return FSC_OK;
}
