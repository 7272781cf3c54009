#include "backends/cpu/grid.h"

/* In pixels' worth of time: each round of tasks loads its regions with their halos, and threads
 * finish about half a task apart. */
static double cost_of(const fsc_grid *grid, int columns, int bands, int threads)
{
    const double cost_of_a_row = 512;
    const double cost_of_a_task = 16384;
    const double width = (double)grid->width / columns + 2 * grid->radius_x;
    const double height = (double)grid->height / bands + 2 * grid->radius_y;
    const int tasks = columns * bands;
    const int rounds = (tasks + threads - 1) / threads;
    const double waiting = threads > 1 ? 0.5 : 0;
    return (rounds + waiting) * ((width + cost_of_a_row) * height + cost_of_a_task);
}

void fsc_grid_choose(fsc_grid *grid, const fsc_cpu *cpu)
{
    const int threads = fsc_cpu_threads(cpu);
    const int fewest = (grid->width + grid->widest - 1) / grid->widest;
    const int most = fsc_max(fewest, fsc_min(grid->width / 256, 4 * fewest));
    grid->columns = fewest;
    grid->bands = 1;
    if ((int64_t)grid->width * grid->height < 4096) {
        return;
    }
    for (int columns = fewest; columns <= most; columns++) {
        for (int rounds = 1; rounds <= 8; rounds++) {
            const int bands = fsc_max(1, fsc_min(grid->height, rounds * threads / columns));
            if (cost_of(grid, columns, bands, threads) <
                cost_of(grid, grid->columns, grid->bands, threads)) {
                grid->columns = columns;
                grid->bands = bands;
            }
        }
    }
}

static int column_start(const fsc_grid *grid, int column)
{
    const size_t even = (size_t)fsc_part_start(grid->width, column, grid->columns);
    return fsc_min(grid->width, (int)fsc_round_up(even, (size_t)grid->granule));
}

fsc_region fsc_grid_region(const fsc_grid *grid, int index)
{
    const int column = index % grid->columns;
    const int band = index / grid->columns;
    const int x = column_start(grid, column);
    const int y = fsc_part_start(grid->height, band, grid->bands);
    return (fsc_region){x, y, column_start(grid, column + 1) - x,
                        fsc_part_start(grid->height, band + 1, grid->bands) - y};
}

size_t fsc_grid_widest(const fsc_grid *grid)
{
    return fsc_round_up((size_t)(grid->width / grid->columns) + 1, (size_t)grid->granule);
}
