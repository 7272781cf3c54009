/* What `measure` was asked to do, once its command line is checked. */
#ifndef CLI_BATCH_MEASURE_REQUEST_H
#define CLI_BATCH_MEASURE_REQUEST_H

#include "cli/batch/request.h"
#include "io/tables/object_table.h"

typedef struct measure_request {
    batch_request batch;
    const char *output; /* "-" unless it is given */
    object_table_style style;
    const char *values; /* --values, or NULL */
} measure_request;

#endif
