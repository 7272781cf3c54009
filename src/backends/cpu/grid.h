/* Cuts a frame into regions, one for each task, for work that reads a halo round each region. */
#ifndef FSC_BACKENDS_CPU_GRID_H
#define FSC_BACKENDS_CPU_GRID_H

#include "backends/cpu/tasks.h"

typedef struct fsc_grid {
    int width;
    int height;
    int radius_x;
    int radius_y;
    int widest;  /* of a region, give or take a granule */
    int granule; /* regions start on multiples of this many pixels */
    int columns; /* fsc_grid_choose sets these two */
    int bands;
} fsc_grid;

typedef struct fsc_region {
    int x;
    int y;
    int width; /* may be 0 */
    int height;
} fsc_region;

/* Picks the cut that the CPU's threads should finish soonest. */
void fsc_grid_choose(fsc_grid *grid, const fsc_cpu *cpu);

/* `index` is below columns * bands. */
fsc_region fsc_grid_region(const fsc_grid *grid, int index);

/* A multiple of the granule that no region is wider than. */
size_t fsc_grid_widest(const fsc_grid *grid);

#endif
