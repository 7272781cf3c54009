/* A row of the result is one of the source's, whole, reversed or thinned. For a quarter turn it is
 * a column, and a strip of rows is made at once, so that each cache line is read only once. */
#include "filters/move/cpu.h"

#include "backends/cpu/vector_blocks.h"
#include "filters/common/plain_rows.h"
#include "kernels/move/settings.h"

enum { STRIP_BYTES = 128, PREFETCHED_ROWS = 24, GATHERED = 8 };

typedef struct moving {
    fsc_plain_rows plain;
    fsc_move_settings settings;
    const int *columns; /* for a resize, the source's for each of the result's */
    size_t pitch;       /* of the rows in scratch memory */
    int strip_rows;
} moving;

static const uint8_t *pixel_at(const moving *work, int x, int y)
{
    const fsc_plane *source = &work->plain.job->source;
    return source->pixels + y * source->stride + (ptrdiff_t)x * work->plain.pixel_bytes;
}

FSC_INLINE void gather_row(const moving *work, const uint8_t *restrict from, uint8_t *restrict to,
                           int size)
{
    const ptrdiff_t width = work->plain.job->destination.width;
    const ptrdiff_t ahead = work->plain.job->source.stride * (int)work->settings.rows.step;
    const int *columns = work->columns;
    if (columns) {
        ptrdiff_t x = 0;
        for (; x + GATHERED <= width; x += GATHERED) {
            __builtin_prefetch(from + (ptrdiff_t)columns[x] * size + ahead);
#pragma GCC unroll 8
            for (ptrdiff_t at = x; at < x + GATHERED; at++) {
                memcpy(to + at * size, from + (ptrdiff_t)columns[at] * size, (size_t)size);
            }
        }
        for (; x < width; x++) {
            memcpy(to + x * size, from + (ptrdiff_t)columns[x] * size, (size_t)size);
        }
        return;
    }
    const ptrdiff_t side = FSC_BLOCK_BYTES / size;
    ptrdiff_t x = 0;
    if (FSC_BLOCK_BYTES % size == 0) {
        fsc_u8s reversed = {0};
        int offsets[FSC_BLOCKS];
        for (int at = 0; at < FSC_VECTOR_BYTES; at++) {
            reversed[at] = (uint8_t)((at % FSC_BLOCK_BYTES) ^ (FSC_BLOCK_BYTES - size));
            offsets[at / FSC_BLOCK_BYTES] = size - (at / FSC_BLOCK_BYTES + 1) * FSC_BLOCK_BYTES;
        }
        for (; x + FSC_BLOCKS * side <= width; x += FSC_BLOCKS * side) {
            __builtin_prefetch(from - x * size + ahead);
            fsc_store(to + x * size,
                      fsc_pick_bytes(fsc_load_blocks(from - x * size, offsets), reversed));
        }
    }
    for (; x < width; x++) {
        memcpy(to + x * size, from - x * size, (size_t)size);
    }
}

FSC_INLINE void move_rows(const moving *work, int top, int bottom, uint8_t *room, int size)
{
    const fsc_walk columns = work->settings.columns;
    const uint8_t *made = NULL;
    for (int y = top, made_from = -1; y < bottom; y++) {
        const int row = fsc_walk_to(work->settings.rows, y);
        const uint8_t *from = pixel_at(work, columns.start, row);
        if (columns.step == 1) {
            made = from;
        } else if (row != made_from) {
            uint8_t *target = fsc_plain_target(&work->plain, y, room);
            gather_row(work, from, target, size);
            made = target;
            made_from = row;
        }
        fsc_plain_write(&work->plain, y, made);
    }
}

/* Each of `count` neighbouring columns, from the one that `from` is in, becomes a row of `room`. */
FSC_INLINE void transpose_strip(const moving *work, const uint8_t *from, int count, uint8_t *room,
                                int size)
{
    const int width = work->plain.job->destination.width;
    const ptrdiff_t stride = work->plain.job->source.stride * (int)work->settings.rows.step;
    const size_t pitch = work->pitch;
    const int side = FSC_BLOCK_BYTES / size;
    const int in_squares = FSC_BLOCK_BYTES % size == 0 ? count / side * side : 0;
    for (int x = 0; x < width; x += side) {
        const int rows = fsc_min(side, width - x);
        for (int row = x + PREFETCHED_ROWS; row < fsc_min(x + PREFETCHED_ROWS + side, width);
             row++) {
            __builtin_prefetch(from + row * stride);
            __builtin_prefetch(from + row * stride + count * size / 2);
            __builtin_prefetch(from + row * stride + count * size - 1);
        }
        int column = 0;
        for (; rows == side && column < in_squares; column += side) {
            fsc_block square[FSC_BLOCK_BYTES];
#pragma GCC unroll 16
            for (int row = 0; row < side; row++) {
                square[row] = fsc_load_block(from + (x + row) * stride + column * size);
            }
            fsc_transpose_square(square, size);
#pragma GCC unroll 16
            for (int row = 0; row < side; row++) {
                fsc_store_block(room + (column + row) * pitch + x * size, square[row]);
            }
        }
        for (; column < count; column++) {
            for (int row = x; row < x + rows; row++) {
                memcpy(room + column * pitch + row * size, from + row * stride + column * size,
                       (size_t)size);
            }
        }
    }
}

FSC_INLINE void turn_rows(const moving *work, int top, int bottom, uint8_t *room, int size)
{
    const fsc_walk columns = work->settings.columns;
    for (int y = top; y < bottom; y += work->strip_rows) {
        const int count = fsc_min(work->strip_rows, bottom - y);
        const int left = fsc_min(fsc_walk_to(columns, y), fsc_walk_to(columns, y + count - 1));
        transpose_strip(work, pixel_at(work, left, work->settings.rows.start), count, room, size);
        for (int row = y; row < y + count; row++) {
            fsc_plain_write(&work->plain, row,
                            room + (size_t)(fsc_walk_to(columns, row) - left) * work->pitch);
        }
    }
}

/* `size` is a constant, so that each copy of a pixel is one instruction. */
FSC_INLINE void move_band_of(const fsc_task *task, int size)
{
    const moving *work = task->data;
    const int height = work->plain.job->destination.height;
    const int strips = (height + work->strip_rows - 1) / work->strip_rows;
    const int top = fsc_part_start(strips, task->index, task->count) * work->strip_rows;
    const int end = fsc_part_start(strips, task->index + 1, task->count) * work->strip_rows;
    if (work->settings.transposed) {
        turn_rows(work, top, fsc_min(end, height), task->scratch, size);
    } else {
        move_rows(work, top, end, task->scratch, size);
    }
}

static void move_band(const fsc_task *task)
{
    const moving *work = task->data;
    switch (work->plain.pixel_bytes) {
    case 1:
        move_band_of(task, 1);
        break;
    case 2:
        move_band_of(task, 2);
        break;
    case 4:
        move_band_of(task, 4);
        break;
    case 6:
        move_band_of(task, 6);
        break;
    case 8:
        move_band_of(task, 8);
        break;
    case 12:
        move_band_of(task, 12);
        break;
    default:
        move_band_of(task, 16);
    }
    fsc_finish_streaming();
}

fsc_status FSC_PER_LEVEL(fsc_move_cpu)(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_plane *frame = &job->destination;
    moving work = {.plain = fsc_plain_for_moving(job),
                   .settings = *(const fsc_move_settings *)job->settings};
    if (fabs(work.settings.columns.step) != 1) {
        int *columns = fsc_cpu_workspace(cpu, (size_t)frame->width * sizeof *columns, error);
        if (!columns) {
            return FSC_ERROR_MEMORY;
        }
        for (int x = 0; x < frame->width; x++) {
            columns[x] = fsc_walk_to(work.settings.columns, x);
        }
        work.columns = columns;
    }
    /* An odd number of cache lines, so that a strip's rows do not crowd into a few sets. */
    work.pitch = fsc_align((size_t)frame->width * work.plain.pixel_bytes) | FSC_ALIGNMENT;
    work.strip_rows =
        work.settings.transposed ? fsc_min(STRIP_BYTES / work.plain.pixel_bytes, 64) : 1;
    return fsc_cpu_run(cpu, fsc_cpu_band_count(cpu, frame->width, frame->height),
                       work.pitch * (size_t)work.strip_rows, move_band, &work, error);
}
