/* threshold, equalize and clahe: count the luma, make tables from the counts, and map it. */
#include <stdatomic.h>

#include "cpu/stencil.h"
#include "filters/arithmetic.h"
#include "filters/filters.h"

/* Equal neighbours count in different copies, so that neither waits for the other's store. */
enum { COPIES = 4 };
typedef uint32_t tile_counts[COPIES][256];

typedef struct counting {
    const fsc_job *job;
    fsc_clahe_grid grid;
    atomic_uint *counts; /* 256 for each tile, row by row */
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

static void hand_in_counts(const counting *work, int tile_row, tile_counts *own)
{
    atomic_uint *shared = work->counts + (size_t)tile_row * (size_t)work->grid.tiles * 256;
    for (int tile = 0; tile < work->grid.tiles; tile++) {
        for (int level = 0; level < 256; level++, shared++) {
            uint32_t count = 0;
            for (int copy = 0; copy < COPIES; copy++) {
                count += own[tile][copy][level];
            }
            if (count > 0) {
                atomic_fetch_add_explicit(shared, count, memory_order_relaxed);
            }
        }
    }
}

static void count_band(const fsc_task *task)
{
    const counting *work = task->data;
    const fsc_clahe_grid grid = work->grid;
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
            hand_in_counts(work, y / grid.tile_height, own);
            memset(own, 0, own_bytes);
        }
    }
}

static fsc_status count_tiles(const counting *work, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_clahe_grid *grid = &work->grid;
    const int width = grid->tiles * grid->tile_width;
    for (int bin = 0; bin < grid->tiles * grid->tiles * 256; bin++) {
        atomic_init(&work->counts[bin], 0);
    }
    const size_t scratch = (size_t)grid->tiles * sizeof(tile_counts) + fsc_align((size_t)width);
    return fsc_cpu_run(cpu, fsc_cpu_band_count(cpu, width, grid->tiles * grid->tile_height),
                       scratch, count_band, work, error);
}

static void read_counts(const atomic_uint *shared, uint32_t counts[256])
{
    for (int level = 0; level < 256; level++) {
        counts[level] = atomic_load_explicit(&shared[level], memory_order_relaxed);
    }
}

static void make_threshold_table(int threshold, uint8_t table[256])
{
    for (int level = 0; level < 256; level++) {
        table[level] = level > threshold ? 255 : 0;
    }
}

static void make_equalize_table(const uint32_t counts[256], uint32_t total, uint8_t table[256])
{
    uint32_t first = 0;
    uint32_t up_to = 0;
    for (int level = 0; level < 256; level++) {
        up_to += counts[level];
        first = first ? first : up_to;
        table[level] = fsc_equalize_entry(level, up_to, first, total);
    }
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

FSC_CPU_ENTRY(fsc_histogram_cpu)
{
    const fsc_plane *frame = &job->source;
    const uint32_t total = (uint32_t)frame->width * (uint32_t)frame->height;
    atomic_uint shared[256];
    const counting work = {job, fsc_clahe_grid_for(frame->width, frame->height, 1, 0), shared};
    const fsc_status status = count_tiles(&work, cpu, error);
    if (status != FSC_OK) {
        return status;
    }
    uint32_t counts[256];
    uint8_t table[256];
    read_counts(shared, counts);
    if (((const fsc_histogram_settings *)job->settings)->otsu) {
        make_threshold_table(fsc_otsu_level(counts, total), table);
    } else {
        make_equalize_table(counts, total, table);
    }
    return map_luma(job, table, cpu, error);
}

/* A cell lies between the centres of four tiles, and there are tiles + 1 to a side. Its entry for
 * a level holds all four tiles' in its bytes, so that a pixel needs one look-up. */
typedef struct clahe {
    counting counted;
    uint8_t *tables;        /* 256 for each tile */
    uint32_t *cells;        /* 256 for each cell */
    uint32_t *cell_offsets; /* for each column */
    float *right_shares;
} clahe;

static void make_tile_table(const atomic_uint *shared, const fsc_clahe_grid *grid, uint8_t *table)
{
    uint32_t counts[256];
    uint32_t excess = 0;
    uint32_t up_to = 0;
    read_counts(shared, counts);
    for (int level = 0; level < 256; level++) {
        excess += counts[level] > grid->limit ? counts[level] - grid->limit : 0;
    }
    for (uint32_t level = 0; level < 256; level++) {
        up_to += fsc_clahe_bin(level, counts[level], grid->limit, excess);
        table[level] = fsc_round_to_byte((float)up_to * grid->scale);
    }
}

static void make_row_of_tables(const fsc_task *task)
{
    const clahe *work = task->data;
    const int tiles = work->counted.grid.tiles;
    for (int tile = task->index * tiles; tile < (task->index + 1) * tiles; tile++) {
        make_tile_table(work->counted.counts + 256 * (size_t)tile, &work->counted.grid,
                        work->tables + 256 * (size_t)tile);
    }
}

static void make_row_of_cells(const fsc_task *task)
{
    const clahe *work = task->data;
    const int tiles = work->counted.grid.tiles;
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
    const int tiles = work.counted.grid.tiles;
    const fsc_clahe_span span = cell_at(window.y, work.counted.grid.per_row, tiles);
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

static fsc_status prepare_clahe(clahe *work, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_clahe_grid *grid = &work->counted.grid;
    const size_t tiles = (size_t)grid->tiles;
    const size_t bins = tiles * tiles * 256;
    const size_t entries = (tiles + 1) * (tiles + 1) * 256;
    const size_t columns = fsc_align((size_t)work->counted.job->source.width);
    uint32_t *memory = fsc_cpu_workspace(cpu, 4 * (bins + entries + 2 * columns) + bins, error);
    if (!memory) {
        return FSC_ERROR_MEMORY;
    }
    work->counted.counts = (atomic_uint *)memory;
    work->cells = memory + bins;
    work->cell_offsets = work->cells + entries;
    work->right_shares = (float *)(work->cell_offsets + columns);
    work->tables = (uint8_t *)(work->right_shares + columns);
    for (size_t x = 0; x < columns; x++) {
        const fsc_clahe_span span = cell_at((int)x, grid->per_column, grid->tiles);
        work->cell_offsets[x] = 256 * (uint32_t)span.second;
        work->right_shares[x] = span.share;
    }
    return FSC_OK;
}

FSC_CPU_ENTRY(fsc_clahe_cpu)
{
    const fsc_clahe_settings *settings = job->settings;
    clahe work = {.counted.job = job};
    work.counted.grid =
        fsc_clahe_grid_for(job->source.width, job->source.height, settings->tiles, settings->clip);
    fsc_status status = prepare_clahe(&work, cpu, error);
    if (status == FSC_OK) {
        status = count_tiles(&work.counted, cpu, error);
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

#if FSC_BASELINE

FSC_DECLARE_KERNEL(histogram);
FSC_DECLARE_KERNEL(clahe);

static const fsc_operation by_histogram = {
    .on_luma = true, .in_place = true, .cpu = fsc_histogram_cpu, .cuda = FSC_KERNEL(histogram)};
static const fsc_operation by_tiles = {
    .on_luma = true, .in_place = true, .cpu = fsc_clahe_cpu, .cuda = FSC_KERNEL(clahe)};

enum { LEVEL, OTSU };
static const fsc_parameter threshold_parameters[] = {
    [LEVEL] = FSC_INTEGER("level", "A luma above this becomes white", 127, 0, 255, 4),
    [OTSU] = FSC_BOOLEAN("otsu", "Choose the level from the histogram instead"),
};

static int threshold_halo(const fsc_stage *stage)
{
    return stage->values[OTSU] != 0 ? FSC_HALO_WHOLE_FRAME : 0;
}

static void lower_threshold(const fsc_stage *stage, fsc_planner *planner)
{
    if (stage->values[OTSU] != 0) {
        const fsc_histogram_settings settings = {.otsu = true};
        fsc_planner_pass(planner, &by_histogram, &settings, sizeof settings);
        return;
    }
    uint8_t table[256];
    make_threshold_table((int)stage->values[LEVEL], table);
    fsc_planner_luma(planner);
    fsc_planner_table(planner, table);
}

const fsc_descriptor fsc_threshold_filter = {
    .filter = {"threshold", "Black or white, by the luma", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(threshold_parameters), 0},
    .parameters = threshold_parameters,
    .halo = threshold_halo,
    .lower = lower_threshold,
};

static void lower_equalize(const fsc_stage *stage, fsc_planner *planner)
{
    (void)stage;
    const fsc_histogram_settings settings = {.otsu = false};
    fsc_planner_pass(planner, &by_histogram, &settings, sizeof settings);
}

const fsc_descriptor fsc_equalize_filter = {
    .filter = {"equalize", "Spread the luma evenly over all levels", FSC_FILTER_WHOLE_FRAME, 0, 0},
    .lower = lower_equalize,
};

enum { CLIP, TILES };
static const fsc_parameter clahe_parameters[] = {
    [CLIP] = FSC_REAL("clip", "The most contrast to add; 0 is no limit", 2, 0, 100, 0.5),
    [TILES] = FSC_INTEGER("tiles", "Tiles along each side", 8, 1, 64, 1),
};

static void lower_clahe(const fsc_stage *stage, fsc_planner *planner)
{
    fsc_clahe_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.clip = stage->values[CLIP];
    settings.tiles = (int)stage->values[TILES];
    fsc_planner_pass(planner, &by_tiles, &settings, sizeof settings);
}

const fsc_descriptor fsc_clahe_filter = {
    .filter = {"clahe", "Local contrast: equalize the luma in tiles, within a limit",
               FSC_FILTER_WHOLE_FRAME, FSC_COUNT(clahe_parameters), 0},
    .parameters = clahe_parameters,
    .lower = lower_clahe,
};

#endif
