/* The chains that the benchmark times, and their targets. */
#ifndef BENCHMARKS_ROWS_H
#define BENCHMARKS_ROWS_H

#include "rivals.h"

typedef struct row {
    const char *spec;
    job kind;
    int size;
    /* At 3840x2160 on an H100, by fsc_sample: times the copy for 8 bits, and otherwise µs. */
    double targets[3];
} row;

/* The last has no spec. */
const row *rows_for(fsc_format format);

#endif
