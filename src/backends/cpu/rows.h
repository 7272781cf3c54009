/* Filters work on planes of one byte a pixel. These functions carry a run of pixels between a
 * job's frames and such planes, and apply the job's per-pixel stages on the way. */
#ifndef FSC_BACKENDS_CPU_ROWS_H
#define FSC_BACKENDS_CPU_ROWS_H

#include "backends/cpu/level.h"
#include "base/pass.h"

#define fsc_row_load FSC_PER_LEVEL(fsc_row_load)
#define fsc_row_store FSC_PER_LEVEL(fsc_row_store)

/* One row's planes. Each must have room for its pixels rounded up to a whole vector. */
typedef struct fsc_row {
    uint8_t *planes;
    size_t pitch; /* from one plane to the next */
    int colours;  /* 3, or 1 for the luma */
    bool alpha;   /* the alpha is one more plane; otherwise it is copied from the source */
    bool weigh;   /* loading premultiplies by that plane, and storing divides by it */
} fsc_row;

void fsc_row_load(const fsc_job *job, const fsc_row *row, int x, int y, int count);

/* Changes the planes. Call fsc_finish_streaming before another thread reads the destination. */
void fsc_row_store(const fsc_job *job, const fsc_row *row, int x, int y, int count);

#endif
