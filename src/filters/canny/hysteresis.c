/* Each band follows edges within its own rows; then one thread follows those that cross a seam,
 * wherever they lead. Every pixel is promoted at most once, so the worst frame takes linear time.
 */
#include "filters/canny/hysteresis.h"

#include "backends/cpu/vector.h"

/* Rows from `top` up to `bottom`, as addresses that start at their left margins. */
typedef struct band {
    const uint8_t *top;
    const uint8_t *bottom;
    ptrdiff_t stride;
    int width;
} band;

static band band_of(const fsc_plane *map, int top, int bottom)
{
    const uint8_t *first = map->pixels - FSC_MAP_MARGIN;
    return (band){first + top * map->stride, first + bottom * map->stride, map->stride, map->width};
}

FSC_INLINE bool has_above(band rows, const uint8_t *pixel)
{
    return pixel - rows.top >= rows.stride;
}

FSC_INLINE bool has_below(band rows, const uint8_t *pixel)
{
    return rows.bottom - pixel > rows.stride;
}

FSC_INLINE uint32_t weak_of_three(const uint8_t *middle)
{
    uint32_t bytes;
    memcpy(&bytes, middle - 1, sizeof bytes);
    return bytes & FSC_WEAK * 0x010101;
}

/* A direction is 8 * (dx + 1) + (dy + 1), which is its bit in the neighbours' mask. */
FSC_INLINE ptrdiff_t step_in(int direction, ptrdiff_t stride)
{
    return ((direction & 7) - 1) * stride + (direction >> 3) - 1;
}

/* Depth first, with no stack: each promoted pixel's spare bits hold the way it was reached. */
static void flood(band rows, uint8_t *start)
{
    uint8_t *pixel = start;
    *pixel = FSC_EDGE;
    for (;;) {
        const uint32_t weak =
            (has_above(rows, pixel) ? weak_of_three(pixel - rows.stride) : 0) |
            (pixel[-1] & FSC_WEAK) << 1 | (pixel[1] & FSC_WEAK) << 17 |
            (has_below(rows, pixel) ? weak_of_three(pixel + rows.stride) << 2 : 0);
        if (weak) {
            const int direction = __builtin_ctz(weak);
            pixel += step_in(direction, rows.stride);
            *pixel = (uint8_t)(FSC_EDGE | direction << 1);
        } else if (pixel != start) {
            pixel -= step_in((*pixel & ~FSC_EDGE) >> 1, rows.stride);
        } else {
            return;
        }
    }
}

FSC_INLINE fsc_u8s any_of_three(const uint8_t *middle)
{
    return fsc_load(middle - 1) | fsc_load(middle) | fsc_load(middle + 1);
}

/* Floods from each weak pixel of the row that touches an edge. */
static void follow_row(band rows, uint8_t *row)
{
    const uint8_t *above = has_above(rows, row) ? row - rows.stride : row;
    const uint8_t *below = has_below(rows, row) ? row + rows.stride : row;
    for (int x = 0; x < rows.width; x += FSC_VECTOR_BYTES) {
        const fsc_u8s weak = (fsc_u8s)(fsc_load(row + x) == FSC_WEAK);
        const fsc_u8s near =
            any_of_three(above + x) | any_of_three(row + x) | any_of_three(below + x);
        for (uint64_t seeds = fsc_top_bits(weak & near); seeds; seeds &= seeds - 1) {
            uint8_t *pixel = row + x + __builtin_ctzll(seeds);
            if (*pixel == FSC_WEAK) {
                flood(rows, pixel);
            }
        }
    }
}

static void follow_band(const fsc_task *task)
{
    const fsc_plane *map = task->data;
    const int top = fsc_part_start(map->height, task->index, task->count);
    const int bottom = fsc_part_start(map->height, task->index + 1, task->count);
    for (int y = top; y < bottom; y++) {
        uint8_t *row = map->pixels + y * map->stride;
        row[-1] = 0;
        memset(row + map->width, 0, FSC_MAP_MARGIN);
    }
    for (int y = top; y < bottom; y++) {
        follow_row(band_of(map, top, bottom), map->pixels + y * map->stride);
    }
}

fsc_status fsc_follow_edges(const fsc_plane *map, fsc_cpu *cpu, fsc_error *error)
{
    const int bands =
        fsc_min(fsc_cpu_band_count(cpu, map->width, map->height), 2 * fsc_cpu_threads(cpu));
    const fsc_status status = fsc_cpu_run(cpu, bands, 0, follow_band, map, error);
    const band whole = band_of(map, 0, map->height);
    for (int seam = 1; status == FSC_OK && seam < bands; seam++) {
        uint8_t *row = map->pixels + fsc_part_start(map->height, seam, bands) * map->stride;
        follow_row(whole, row - map->stride);
        follow_row(whole, row);
    }
    return status;
}
