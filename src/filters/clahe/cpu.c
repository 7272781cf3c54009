/* CLAHE on the CPU: count each tile, make its table, and blend four tables for each pixel. */
#include "filters/common/histogram.h"
#include "kernels/clahe/settings.h"
#include "kernels/clahe/tables.h"

/* A cell lies between the centres of four tiles, and there are tiles + 1 to a side. Its entry for
 * a level holds all four tiles' in its bytes, so that a pixel needs one look-up. */
typedef struct clahe {
    fsc_clahe_grid grid;
    uint32_t *counts; /* 256 for each tile, as are the tables */
    uint8_t *tables;
    uint32_t *cells;        /* 256 for each cell */
    uint32_t *cell_offsets; /* for each column */
    float *right_shares;
} clahe;

static void make_row_of_tables(const fsc_task *task)
{
    const clahe *work = task->data;
    const int tiles = work->grid.tiling.tiles;
    for (int tile = task->index * tiles; tile < (task->index + 1) * tiles; tile++) {
        fsc_clahe_table(work->counts + 256 * (size_t)tile, work->grid,
                        work->tables + 256 * (size_t)tile);
    }
}

static void make_row_of_cells(const fsc_task *task)
{
    const clahe *work = task->data;
    const int tiles = work->grid.tiling.tiles;
    uint32_t *cell = work->cells + 256 * (size_t)task->index * (size_t)(tiles + 1);
    for (int column = 0; column <= tiles; column++, cell += 256) {
        memset(cell, 0, 256 * sizeof *cell);
        for (int corner = 0; corner < 4; corner++) {
            const int x = fsc_border_index(column - 1 + corner % 2, tiles, FSC_BORDER_REPLICATE);
            const int y =
                fsc_border_index(task->index - 1 + corner / 2, tiles, FSC_BORDER_REPLICATE);
            const uint8_t *table = work->tables + 256 * (size_t)(y * tiles + x);
            for (int level = 0; level < 256; level++) {
                cell[level] |= (uint32_t)table[level] << (8 * corner);
            }
        }
    }
}

/* With a tile to spare, a span's second tile is never clamped, and so numbers its cell. */
static fsc_clahe_span cell_at(int position, float per_pixel, int tiles)
{
    return fsc_clahe_span_at(position, per_pixel, tiles + 1);
}

/* As fsc_clahe_mix. */
FSC_INLINE fsc_floats mix(fsc_floats first, fsc_floats second, fsc_floats share)
{
    return first * (1.0F - share) + second * share;
}

static void blend_row(const fsc_window *shared)
{
    const fsc_window window = *shared;
    const clahe work = *(const clahe *)window.data;
    const int tiles = work.grid.tiling.tiles;
    const fsc_clahe_span span = cell_at(window.y, work.grid.per_row, tiles);
    const uint32_t *cells = work.cells + 256 * (size_t)span.second * (size_t)(tiles + 1);
    for (int x = 0; x < window.width; x += FSC_VECTOR_BYTES) {
        fsc_u32s results[4];
        for (int part = 0; part < 4; part++) {
            const int column = x + part * FSC_LANES_32;
            const fsc_u32s offsets = (fsc_u32s)fsc_load(work.cell_offsets + window.x + column);
            const fsc_floats shares = (fsc_floats)fsc_load(work.right_shares + window.x + column);
            const fsc_u8s entries =
                (fsc_u8s)fsc_gather(cells, offsets + fsc_load_widened(window.rows[0] + column));
            fsc_floats corners[4];
            for (int corner = 0; corner < 4; corner++) {
                corners[corner] = fsc_to_floats(fsc_phase(entries, corner));
            }
            results[part] =
                fsc_round_to_bytes(mix(mix(corners[0], corners[1], shares),
                                       mix(corners[2], corners[3], shares), fsc_splat(span.share)));
        }
        fsc_store(window.result + x, fsc_narrow(results));
    }
}

static fsc_status prepare_clahe(clahe *work, int width, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_clahe_grid *grid = &work->grid;
    const size_t tiles = (size_t)grid->tiling.tiles;
    const size_t bins = tiles * tiles * 256;
    const size_t entries = (tiles + 1) * (tiles + 1) * 256;
    const size_t columns = fsc_align((size_t)width);
    uint32_t *memory = fsc_cpu_workspace(cpu, 4 * (bins + entries + 2 * columns) + bins, error);
    if (!memory) {
        return FSC_ERROR_MEMORY;
    }
    work->counts = memory;
    work->cells = memory + bins;
    work->cell_offsets = work->cells + entries;
    work->right_shares = (float *)(work->cell_offsets + columns);
    work->tables = (uint8_t *)(work->right_shares + columns);
    for (size_t x = 0; x < columns; x++) {
        const fsc_clahe_span span = cell_at((int)x, grid->per_column, grid->tiling.tiles);
        work->cell_offsets[x] = 256 * (uint32_t)span.second;
        work->right_shares[x] = span.share;
    }
    return FSC_OK;
}

FSC_TUNED_CPU(clahe)
{
    const fsc_clahe_settings *settings = job->settings;
    clahe work = {0};
    work.grid =
        fsc_clahe_grid_for(job->source.width, job->source.height, settings->tiles, settings->clip);
    fsc_status status = prepare_clahe(&work, job->source.width, cpu, error);
    if (status == FSC_OK) {
        status = fsc_count_tiles(job, work.grid.tiling, work.counts, cpu, error);
    }
    if (status == FSC_OK) {
        status = fsc_cpu_run(cpu, settings->tiles, 0, make_row_of_tables, &work, error);
    }
    if (status == FSC_OK) {
        status = fsc_cpu_run(cpu, settings->tiles + 1, 0, make_row_of_cells, &work, error);
    }
    const fsc_stencil blending = {.filter = blend_row, .data = &work, .input = FSC_INPUT_LUMA};
    return status == FSC_OK ? fsc_stencil_run(&blending, job, cpu, error) : status;
}
