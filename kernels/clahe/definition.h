/* clahe, to change tone
 *
 * Equalizes each tile's luma and blends between the four nearest tiles. A tile's histogram is
 * first clipped at `clip` times its mean count, and the excess is spread over all levels. If
 * either side does not divide into tiles, both are padded by reflection. Whole samples have no
 * bins above white, so a 12-bit image gains the contrast that a 16-bit one does.
 *
 * OpenCV: `createCLAHE(clip, (tiles, tiles)).apply(luma)`
 *
 * Example: `clahe=4:tiles=4` */
#include "kernels/clahe/settings.h"
#include "kernels/clahe/tables.h"
#include "kernels/common/luma_bins.h"

#define HAS_STEPS

typedef fsc_clahe_settings settings;

/* The workspace has the extremes, and then each tile's bins, row by row. A bin holds a count at
 * first, and then the bits of the float that it maps to. */

FUNCTION fsc_clahe_grid grid_of(const operands *in, GLOBAL const settings *given)
{
    return fsc_clahe_grid_for(in->source.width, in->source.height, given->tiles, given->clip);
}

FUNCTION int bins_of(const image *source)
{
    const float last = (float)(bin_count(source) - 1);
    return 1 + (int)(has_whole_samples(source) ? fminf(fmaxf(source->white, 1), last) : last);
}

FUNCTION int bin_at(const operands *in, float level)
{
    return fsc_min(bin_of(&in->source, (GLOBAL extremes *)in->workspace, level),
                   bins_of(&in->source) - 1);
}

FUNCTION GLOBAL uint32_t *tile_at(const operands *in, GLOBAL const settings *given, int column,
                                  int row)
{
    const int first = (row * given->tiles + column) * bins_of(&in->source);
    return (GLOBAL uint32_t *)((GLOBAL extremes *)in->workspace + 1) + first;
}

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_tiling tiling = grid_of(in, given).tiling;
    const int tiles = tiling.tiles;
    const int bins = tiles * tiles * bins_of(&in->source);
    const fsc_schedule schedule = {sizeof(extremes) + (size_t)bins * sizeof(uint32_t),
                                   {plan_extremes(&in->source),
                                    runs_of(tiles * tiling.tile_width, tiles * tiling.tile_height),
                                    {tiles, tiles}}};
    return schedule;
}

FUNCTION void count_run(const operands *in, GLOBAL const settings *given, int run, int y)
{
    const fsc_tiling tiling = grid_of(in, given).tiling;
    tally pending = {0, 0};
    for (int x = run * RUN_LENGTH; x < end_of_run(run, tiling.tiles * tiling.tile_width); x++) {
        const float level = luma(&in->source, at(&in->source, x, y, FSC_BORDER_REFLECT));
        if (is_data(&in->source, level)) {
            GLOBAL uint32_t *tile =
                tile_at(in, given, x / tiling.tile_width, y / tiling.tile_height);
            count_one(&pending, tile + bin_at(in, level));
        }
    }
    settle(&pending);
}

/* What a bin maps to, where `up_to` of its tile's `area` are in it or below. */
FUNCTION uint32_t table_entry(const image *source, uint32_t up_to, uint32_t area)
{
    const uint32_t total = area > 0 ? area : (uint32_t)bins_of(source);
    const float scale = (source->white - source->black) / (float)total;
    const fsc_float_bits entry = {storable(source, source->black + (float)up_to * scale)};
    return entry.bits;
}

/* A tile with no data maps evenly. */
FUNCTION void make_table(const image *source, GLOBAL uint32_t *tile, double clip)
{
    const uint32_t bins = (uint32_t)bins_of(source);
    const uint32_t area = total_of(tile, (int)bins);
    const uint32_t limit = fsc_clahe_limit(clip, area, bins);
    const uint32_t excess = area > 0 ? fsc_clahe_excess(tile, bins, limit) : bins;
    uint32_t up_to = 0;
    for (uint32_t bin = 0; bin < bins; bin++) {
        up_to += fsc_clahe_bin(bin, bins, tile[bin], limit, excess);
        tile[bin] = table_entry(source, up_to, area);
    }
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    if (step == FIND_EXTREMES) {
        find_extremes(&in->source, (GLOBAL extremes *)in->workspace, x, y);
    } else if (step == COUNT) {
        count_run(in, given, x, y);
    } else {
        make_table(&in->source, tile_at(in, given, x, y), given->clip);
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const fsc_clahe_grid grid = grid_of(in, given);
    const fsc_clahe_span column = fsc_clahe_span_at(x, grid.per_column, given->tiles);
    const fsc_clahe_span row = fsc_clahe_span_at(y, grid.per_row, given->tiles);
    const pixel here = inside(&in->source, x, y);
    const float level = luma(&in->source, here);
    const int bin = bin_at(in, level);
    const float blend =
        fsc_clahe_blend(fsc_float_of_bits(tile_at(in, given, column.first, row.first)[bin]),
                        fsc_float_of_bits(tile_at(in, given, column.second, row.first)[bin]),
                        fsc_float_of_bits(tile_at(in, given, column.first, row.second)[bin]),
                        fsc_float_of_bits(tile_at(in, given, column.second, row.second)[bin]),
                        column.share, row.share);
    return grey(isnan(level) ? level : blend, here.a);
}
