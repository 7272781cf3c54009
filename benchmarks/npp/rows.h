/* The chains that the benchmark times, and their targets. */
#ifndef BENCHMARKS_ROWS_H
#define BENCHMARKS_ROWS_H

#include "rivals.h"

typedef struct row {
    const char *spec;
    job kind;
    int size;
    /* At 3840x2160 on an H100, by fsc_sample: times the copy in the first three tables, and
     * otherwise µs. 0 is none. */
    double targets[3];
} row;

typedef struct table {
    const char *name;
    fsc_format format;
    const row *rows;  /* the last has no spec */
    const char *data; /* the kind of picture that it needs, or NULL for any */
    /* A chain that makes the source from the picture, for a table whose results have their own
     * format. NULL for the others. */
    const char *masking;
} table;

enum { TABLES = 7 };
extern const table tables[TABLES];

#endif
