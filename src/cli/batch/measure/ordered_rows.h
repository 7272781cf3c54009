/* Writes a table in the order of its jobs, whichever order the workers finish them in. Rows that
 * come early are kept for their turn, up to a fixed amount. Any thread may add rows. */
#ifndef CLI_BATCH_MEASURE_ORDERED_ROWS_H
#define CLI_BATCH_MEASURE_ORDERED_ROWS_H

#include "io/tables/object_table.h"
#include "platform/thread.h"

enum { ORDERED_ROWS_MOST_JOBS = 1024 };

typedef struct early_rows {
    buffer text;
    bool complete;
} early_rows;

/* Starts with all but `table` zero. */
typedef struct ordered_rows {
    object_table *table;
    os_mutex lock;
    os_condition changed;
    size_t turn;                              /* the first job that is not wholly written */
    early_rows early[ORDERED_ROWS_MOST_JOBS]; /* a ring, for that job and those after it */
    size_t early_bytes;
    fsc_error failure;
} ordered_rows;

/* Some of one job's rows. Every job must have a last part, if only an empty one. */
typedef struct rows_part {
    size_t job; /* from 0 */
    const buffer *text;
    bool last;
} rows_part;

/* Writes the part or keeps a copy, and returns false where it would have to wait for an earlier
 * job.
 */
bool ordered_rows_try(ordered_rows *rows, rows_part part);
/* The same, but it waits. */
void ordered_rows_add(ordered_rows *rows, rows_part part);
/* Gives the first failure to write. Parts that came after it were dropped. */
fsc_status ordered_rows_check(ordered_rows *rows, fsc_error *error);
void ordered_rows_destroy(ordered_rows *rows);

#endif
