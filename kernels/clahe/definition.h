/* clahe, to change tone
 *
 * Equalizes each tile's luma and blends between the four nearest tiles. A tile's histogram is
 * first clipped at `clip` times its mean count, and the excess is spread over all levels. If
 * either side does not divide into tiles, both are padded by reflection.
 *
 * OpenCV: `createCLAHE(clip, (tiles, tiles)).apply(luma)`
 *
 * Example: `clahe=4:tiles=4` */
#include "kernels/clahe/settings.h"
#include "kernels/clahe/tables.h"
#include "kernels/common/portable.h"

#define HAS_STEPS

typedef fsc_clahe_settings settings;

/* The workspace has one for each tile, row by row. */
typedef struct tile {
    uint32_t counts[FSC_LEVELS];
    uint8_t table[FSC_LEVELS];
} tile;

enum { COUNT, MAKE_TABLES };

FUNCTION fsc_clahe_grid grid_of(const operands *in, GLOBAL const settings *given)
{
    return fsc_clahe_grid_for(in->source.width, in->source.height, given->tiles, given->clip);
}

FUNCTION GLOBAL tile *tile_at(const operands *in, GLOBAL const settings *given, int column, int row)
{
    return (GLOBAL tile *)in->workspace + row * given->tiles + column;
}

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_tiling tiling = grid_of(in, given).tiling;
    const int tiles = tiling.tiles;
    const fsc_schedule schedule = {
        (size_t)tiles * (size_t)tiles * sizeof(tile),
        {{tiles * tiling.tile_width, tiles * tiling.tile_height}, {tiles, tiles}}};
    return schedule;
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    const fsc_clahe_grid grid = grid_of(in, given);
    if (step == COUNT) {
        const int level = (int)luma(&in->source, at(&in->source, x, y, FSC_BORDER_REFLECT));
        GLOBAL tile *own =
            tile_at(in, given, x / grid.tiling.tile_width, y / grid.tiling.tile_height);
        shared_add(own->counts + level, 1U);
    } else {
        GLOBAL tile *own = tile_at(in, given, x, y);
        fsc_clahe_table(own->counts, grid, own->table);
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const fsc_clahe_grid grid = grid_of(in, given);
    const fsc_clahe_span column = fsc_clahe_span_at(x, grid.per_column, given->tiles);
    const fsc_clahe_span row = fsc_clahe_span_at(y, grid.per_row, given->tiles);
    const pixel here = inside(&in->source, x, y);
    const int level = (int)luma(&in->source, here);
    return grey(fsc_clahe_blend(tile_at(in, given, column.first, row.first)->table[level],
                                tile_at(in, given, column.second, row.first)->table[level],
                                tile_at(in, given, column.first, row.second)->table[level],
                                tile_at(in, given, column.second, row.second)->table[level],
                                column.share, row.share),
                here.a);
}
