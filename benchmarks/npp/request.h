/* npp_peer's command line. */
#ifndef BENCHMARKS_REQUEST_H
#define BENCHMARKS_REQUEST_H

#include "rows.h"

enum { MOST_SIZES = 8, MOST_ROWS = 256 };

typedef struct request {
    const char *image;
    const char *data;
    const char *sizes[MOST_SIZES + 1];
    unsigned tables;         /* a bit for each; none is all */
    row rows[MOST_ROWS + 1]; /* none is the benchmark's own */
    bool with_npp;
} request;

fsc_status request_read(char **arguments, request *asked, fsc_error *error);

#endif
