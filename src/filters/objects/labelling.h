/* Connected components on the CPU, as runs of pixels. Each thread labels bands of rows, and the
 * part of a component that is connected within one band is a piece. Runs and pieces are numbered in
 * reading order. Memory follows their number, apart from one bit a pixel. */
#ifndef FSC_FILTERS_OBJECTS_LABELLING_H
#define FSC_FILTERS_OBJECTS_LABELLING_H

#include "backends/cpu/code.h"

#define fsc_label_runs FSC_PER_LEVEL(fsc_label_runs)

typedef struct fsc_labelling {
    /* The caller sets these three. */
    const fsc_job *job; /* whose source is 8-bit grey or RGBA */
    bool background;    /* as in label_pixel */
    size_t spare_size;  /* bytes of `spare` for each piece that is not its component's first */

    int bands;
    int columns; /* words in a row of `bits`, which ends with a zero at least */
    uint64_t *bits;
    uint32_t *first_run;   /* of each row, and of one after the last */
    uint32_t *first_piece; /* the same for bands */
    uint16_t *ends;        /* each run's first pixel, and the one after its last */
    uint32_t *piece;       /* each run's, counting from its band's first */
    uint32_t *root;        /* for each piece, the first of its component */
    uint32_t *notes;       /* a word for each piece; this and `spare` are for the caller's use */
    void *spare;
} fsc_labelling;

/* It takes both the CPU's workspace and its table. */
fsc_status fsc_label_runs(fsc_labelling *labels, fsc_cpu *cpu, fsc_error *error);

static inline int fsc_band_top(const fsc_labelling *labels, int band)
{
    return fsc_part_start(labels->job->source.height, band, labels->bands);
}

#endif
