/* The result is made in tiles, so that what one reads stays in the cache at any angle. A tile's row
 * takes three loops: positions and mixing, which the compiler makes vectors of, and between them
 * one that fetches each pair of neighbours as a single word. */
#include "filters/warp/cpu.h"

#include <stdatomic.h>

#include "backends/cpu/vector.h"
#include "filters/common/plain_rows.h"
#include "kernels/warp/settings.h"

enum { TILE_WIDTH = 64, TILE_HEIGHT = 32, LARGEST_PIXEL = 4 };

typedef struct warping {
    fsc_plain_rows plain;
    const fsc_warp_settings *settings;
    fsc_plane source; /* with plain rows: the job's, or a copy in the workspace */
    atomic_bool *transparent;
    uint8_t outside[LARGEST_PIXEL];
    size_t pitch; /* of the rows in scratch memory */
} warping;

/* One row of a tile. */
typedef struct run {
    _Alignas(FSC_ALIGNMENT) int columns[TILE_WIDTH];
    int rows[TILE_WIDTH];
    uint32_t across[TILE_WIDTH];
    uint32_t down[TILE_WIDTH];
    union {
        uint8_t bytes[2 * TILE_WIDTH * LARGEST_PIXEL];
        uint16_t words[2 * TILE_WIDTH];
        uint32_t pixels[2 * TILE_WIDTH];
        float floats[2 * TILE_WIDTH];
    } upper, lower;
} run;

typedef enum coverage { ALL_OUTSIDE, SOME_INSIDE, ALL_INSIDE } coverage;

FSC_INLINE coverage find_positions(const warping *work, int left, int y, bool perspective,
                                   run *restrict found)
{
    const fsc_homography to_input = work->settings->to_input;
    const uint32_t width = (uint32_t)work->source.width;
    const uint32_t height = (uint32_t)work->source.height;
    int inside = 0;
    int touching = 0;
    for (int x = 0; x < TILE_WIDTH; x++) {
        const fsc_warp_point position = fsc_warp_position(to_input, perspective, left + x, y);
        found->columns[x] = position.column;
        found->rows[x] = position.row;
        found->across[x] = position.across;
        found->down[x] = position.down;
        const uint32_t column = (uint32_t)position.column;
        const uint32_t row = (uint32_t)position.row;
        inside += (column < width - 1) & (row < height - 1);
        touching += (column + 1 <= width) & (row + 1 <= height);
    }
    return inside == TILE_WIDTH ? ALL_INSIDE : (touching > 0 ? SOME_INSIDE : ALL_OUTSIDE);
}

FSC_INLINE void fetch_inside(const warping *work, run *restrict found, size_t size)
{
    const uint8_t *pixels = work->source.pixels;
    const ptrdiff_t stride = work->source.stride;
    /* The same run of the next tile starts about where this one ends. */
    const ptrdiff_t ahead = (found->rows[TILE_WIDTH - 1] - found->rows[0] + 1) * stride +
                            (found->columns[TILE_WIDTH - 1] - found->columns[0]) * (ptrdiff_t)size;
    for (size_t x = 0; x < TILE_WIDTH; x += 8) {
        const size_t at = x + (size_t)found->rows[0] % 8;
        __builtin_prefetch(pixels + found->rows[at] * stride + found->columns[at] * size + ahead, 0,
                           2);
    }
#pragma GCC unroll 4
    for (size_t x = 0; x < TILE_WIDTH; x++) {
        const uint8_t *first = pixels + found->rows[x] * stride + found->columns[x] * size;
        memcpy(found->upper.bytes + 2 * size * x, first, 2 * size);
        memcpy(found->lower.bytes + 2 * size * x, first + stride, 2 * size);
    }
}

FSC_INLINE const uint8_t *pixel_or_outside(const warping *work, uint32_t x, uint32_t y, size_t size)
{
    const fsc_plane *source = &work->source;
    return x < (uint32_t)source->width && y < (uint32_t)source->height
               ? source->pixels + y * source->stride + x * size
               : work->outside;
}

FSC_INLINE void fetch_anywhere(const warping *work, run *restrict found, size_t size)
{
    for (size_t tap = 0; tap < 2 * TILE_WIDTH; tap++) {
        const uint32_t x = (uint32_t)found->columns[tap / 2] + tap % 2;
        const uint32_t y = (uint32_t)found->rows[tap / 2];
        memcpy(found->upper.bytes + size * tap, pixel_or_outside(work, x, y, size), size);
        memcpy(found->lower.bytes + size * tap, pixel_or_outside(work, x, y + 1, size), size);
    }
}

FSC_INLINE void mix_grey_bytes(const run *found, uint8_t *restrict result)
{
    for (int x = 0; x < TILE_WIDTH; x++) {
        const uint32_t upper = found->upper.words[x];
        const uint32_t lower = found->lower.words[x];
        result[x] = (uint8_t)fsc_warp_byte(fsc_warp_weights(found->across[x], found->down[x]),
                                           upper & 255, upper >> 8, lower & 255, lower >> 8);
    }
}

FSC_INLINE void mix_colours(const run *found, uint32_t *restrict result)
{
    for (ptrdiff_t x = 0; x < TILE_WIDTH; x++) {
        const fsc_square_weights weights = fsc_warp_weights(found->across[x], found->down[x]);
        uint32_t pixel = 0;
#pragma GCC unroll 4
        for (int shift = 0; shift < 32; shift += 8) {
            pixel |= fsc_warp_byte(weights, found->upper.pixels[2 * x] >> shift & 255,
                                   found->upper.pixels[2 * x + 1] >> shift & 255,
                                   found->lower.pixels[2 * x] >> shift & 255,
                                   found->lower.pixels[2 * x + 1] >> shift & 255)
                     << shift;
        }
        result[x] = pixel;
    }
}

FSC_INLINE void mix_words(const run *found, uint16_t *restrict result)
{
    for (int x = 0; x < TILE_WIDTH; x++) {
        const uint32_t upper = found->upper.pixels[x];
        const uint32_t lower = found->lower.pixels[x];
        const float mix = fsc_blend_square(
            (int)(upper & 0xFFFF), (int)(upper >> 16), (int)(lower & 0xFFFF), (int)(lower >> 16),
            fsc_share_of(found->across[x]), fsc_share_of(found->down[x]), false);
        result[x] = (uint16_t)(fsc_float_bits){mix + 0x1p23F}.bits; /* as fsc_round */
    }
}

FSC_INLINE void mix_floats(const run *found, float *restrict result)
{
    for (ptrdiff_t x = 0; x < TILE_WIDTH; x++) {
        result[x] =
            fsc_blend_square(found->upper.floats[2 * x], found->upper.floats[2 * x + 1],
                             found->lower.floats[2 * x], found->lower.floats[2 * x + 1],
                             fsc_share_of(found->across[x]), fsc_share_of(found->down[x]), true);
    }
}

/* The last two are constants. */
FSC_INLINE void warp_run_as(const warping *work, run *found, coverage covered, void *result,
                            fsc_sample sample, size_t size)
{
    if (covered == ALL_OUTSIDE) {
        uint8_t outside[LARGEST_PIXEL];
        memcpy(outside, work->outside, sizeof outside);
        for (size_t x = 0; x < TILE_WIDTH; x++) {
            memcpy((uint8_t *)result + size * x, outside, size);
        }
        return;
    }
    if (covered == ALL_INSIDE) {
        fetch_inside(work, found, size);
    } else {
        fetch_anywhere(work, found, size);
    }
    if (sample == FSC_SAMPLE_F32) {
        mix_floats(found, result);
    } else if (sample == FSC_SAMPLE_U16) {
        mix_words(found, result);
    } else if (size == 1) {
        mix_grey_bytes(found, result);
    } else {
        mix_colours(found, result);
    }
}

static void warp_run(const warping *work, int left, int y, void *result)
{
    run found;
    const coverage covered = work->settings->perspective
                                 ? find_positions(work, left, y, true, &found)
                                 : find_positions(work, left, y, false, &found);
    if (work->source.sample == FSC_SAMPLE_F32) {
        warp_run_as(work, &found, covered, result, FSC_SAMPLE_F32, 4);
    } else if (work->source.sample == FSC_SAMPLE_U16) {
        warp_run_as(work, &found, covered, result, FSC_SAMPLE_U16, 2);
    } else if (work->plain.channels == 1) {
        warp_run_as(work, &found, covered, result, FSC_SAMPLE_U8, 1);
    } else {
        warp_run_as(work, &found, covered, result, FSC_SAMPLE_U8, 4);
    }
}

static void warp_band(const fsc_task *task)
{
    const warping *work = task->data;
    const fsc_plane *frame = &work->plain.job->destination;
    const int bottom = fsc_part_start(frame->height, task->index + 1, task->count);
    for (int top = fsc_part_start(frame->height, task->index, task->count); top < bottom;
         top += TILE_HEIGHT) {
        const int rows = fsc_min(TILE_HEIGHT, bottom - top);
        for (int left = 0; left < frame->width; left += TILE_WIDTH) {
            for (int row = 0; row < rows; row++) {
                warp_run(work, left, top + row,
                         task->scratch + row * work->pitch + left * work->plain.pixel_bytes);
            }
        }
        for (int row = 0; row < rows; row++) {
            fsc_plain_write(&work->plain, top + row, task->scratch + row * work->pitch);
        }
    }
    fsc_finish_streaming();
}

/* Fills the copy of the source, and notes whether it has any transparency. */
static void prepare_band(const fsc_task *task)
{
    const warping *work = task->data;
    const fsc_plane *copy = &work->source;
    uint32_t common_bits = ~0U;
    const int bottom = fsc_part_start(copy->height, task->index + 1, task->count);
    for (int y = fsc_part_start(copy->height, task->index, task->count); y < bottom; y++) {
        const void *row = fsc_plain_read(&work->plain, y, copy->pixels + y * copy->stride);
        for (int x = 0; work->plain.weigh && x < copy->width; x++) {
            common_bits &= ((const uint32_t *)row)[x];
        }
    }
    if (common_bits >> 24 != 255) {
        atomic_store(work->transparent, true);
    }
}

static fsc_status prepare_source(warping *work, fsc_cpu *cpu, fsc_error *error)
{
    fsc_plane *copy = &work->source;
    const size_t stride = fsc_align((size_t)copy->width * (size_t)work->plain.pixel_bytes);
    copy->stride = (ptrdiff_t)stride;
    copy->pixels = fsc_cpu_workspace(cpu, stride * (size_t)copy->height, error);
    return copy->pixels ? fsc_cpu_run(cpu, fsc_cpu_band_count(cpu, copy->width, copy->height), 0,
                                      prepare_band, work, error)
                        : FSC_ERROR_MEMORY;
}

static void choose_outside(warping *work)
{
    const float black = work->settings->black;
    if (work->source.sample == FSC_SAMPLE_F32) {
        memcpy(work->outside, &black, sizeof black);
    } else if (work->source.sample == FSC_SAMPLE_U16) {
        memcpy(work->outside, &(uint16_t){(uint16_t)black}, sizeof(uint16_t));
    } else if (!atomic_load(work->transparent)) {
        memset(work->outside, (int)black, 3);
        work->outside[3] = 255;
    }
}

fsc_status FSC_PER_LEVEL(fsc_warp_cpu)(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_warp_settings *settings = job->settings;
    const fsc_plane *frame = &job->destination;
    atomic_bool transparent = false;
    warping work = {.plain = fsc_plain_for_mixing(job, settings->weigh),
                    .settings = settings,
                    .source = job->source,
                    .transparent = &transparent};
    const fsc_status status =
        work.plain.reads_in_place ? FSC_OK : prepare_source(&work, cpu, error);
    if (status != FSC_OK) {
        return status;
    }
    choose_outside(&work);
    work.pitch = fsc_plain_room(frame->width, (size_t)work.plain.pixel_bytes);
    return fsc_cpu_run(cpu, fsc_cpu_band_count(cpu, frame->width, frame->height),
                       TILE_HEIGHT * work.pitch, warp_band, &work, error);
}
