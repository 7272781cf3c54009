#include "filters/common/histogram.h"

/* Equal neighbours count in different copies, so that neither waits for the other's store. */
enum { COPIES = 4 };
typedef uint32_t tile_counts[COPIES][256];

typedef struct counting {
    const fsc_job *job;
    fsc_tiling grid;
    uint32_t *counts; /* 256 for each tile, row by row */
} counting;

static void count_run(const uint8_t *luma, int length, tile_counts counts)
{
    int x = 0;
    for (; x + COPIES <= length; x += COPIES) {
        for (int copy = 0; copy < COPIES; copy++) {
            counts[copy][luma[x + copy]]++;
        }
    }
    for (; x < length; x++) {
        counts[0][luma[x]]++;
    }
}

static void add_to_totals(const counting *work, int tile_row, tile_counts *own)
{
    uint32_t *shared = work->counts + (size_t)tile_row * (size_t)work->grid.tiles * 256;
    for (int tile = 0; tile < work->grid.tiles; tile++) {
        for (int level = 0; level < 256; level++, shared++) {
            uint32_t count = 0;
            for (int copy = 0; copy < COPIES; copy++) {
                count += own[tile][copy][level];
            }
            if (count > 0) {
                __atomic_fetch_add(shared, count, __ATOMIC_RELAXED);
            }
        }
    }
}

static void count_band(const fsc_task *task)
{
    const counting *work = task->data;
    const fsc_tiling grid = work->grid;
    const fsc_plane *frame = &work->job->source;
    const size_t own_bytes = (size_t)grid.tiles * sizeof(tile_counts);
    tile_counts *own = (tile_counts *)task->scratch;
    const fsc_row row = {.planes = task->scratch + own_bytes, .colours = 1};
    const int height = grid.tiles * grid.tile_height;
    const int end = fsc_part_start(height, task->index + 1, task->count);
    memset(own, 0, own_bytes);
    for (int y = fsc_part_start(height, task->index, task->count); y < end; y++) {
        fsc_row_load(work->job, &row, 0, fsc_border_index(y, frame->height, FSC_BORDER_REFLECT),
                     frame->width);
        for (int x = frame->width; x < grid.tiles * grid.tile_width; x++) {
            row.planes[x] = row.planes[fsc_border_index(x, frame->width, FSC_BORDER_REFLECT)];
        }
        for (ptrdiff_t tile = 0; tile < grid.tiles; tile++) {
            count_run(row.planes + tile * grid.tile_width, grid.tile_width, own[tile]);
        }
        if (y + 1 == end || (y + 1) % grid.tile_height == 0) {
            add_to_totals(work, y / grid.tile_height, own);
            memset(own, 0, own_bytes);
        }
    }
}

fsc_status fsc_count_tiles(const fsc_job *job, fsc_tiling tiling, uint32_t *counts, fsc_cpu *cpu,
                           fsc_error *error)
{
    const counting work = {job, tiling, counts};
    const size_t tiles = (size_t)tiling.tiles;
    const int width = tiling.tiles * tiling.tile_width;
    memset(counts, 0, tiles * tiles * FSC_LEVELS * sizeof *counts);
    const size_t scratch = tiles * sizeof(tile_counts) + fsc_align((size_t)width);
    return fsc_cpu_run(cpu, fsc_cpu_band_count(cpu, width, tiling.tiles * tiling.tile_height),
                       scratch, count_band, &work, error);
}

/* On grey pixels the table and all of the job's later stages make one table. */
static fsc_status map_luma(const fsc_job *job, const uint8_t table[256], fsc_cpu *cpu,
                           fsc_error *error)
{
    const fsc_point *after = job->after;
    fsc_point all = {.has_colour_table = true};
    for (int level = 0; level < 256; level++) {
        const uint8_t value =
            after->has_colour_table ? after->colour_table[table[level]] : table[level];
        all.colour_table[level] = after->has_grey_table ? after->grey_table[value] : value;
    }
    fsc_job mapping = *job;
    mapping.after = &all;
    const fsc_stencil stencil = {.input = FSC_INPUT_LUMA};
    return fsc_stencil_run(&stencil, &mapping, cpu, error);
}

fsc_status fsc_map_by_histogram(const fsc_job *job, fsc_table_maker *make_table, fsc_cpu *cpu,
                                fsc_error *error)
{
    const fsc_plane *frame = &job->source;
    uint32_t counts[FSC_LEVELS];
    uint8_t table[FSC_LEVELS];
    const fsc_status status =
        fsc_count_tiles(job, fsc_tiling_for(frame->width, frame->height, 1), counts, cpu, error);
    if (status != FSC_OK) {
        return status;
    }
    make_table(job, counts, (uint32_t)frame->width * (uint32_t)frame->height, table);
    return map_luma(job, table, cpu, error);
}
