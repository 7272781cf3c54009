/* Stages that measure a frame, and that no chain can name. The result of each is a table of
 * numbers, so it runs wherever the frame is, and only those numbers are read back. */
#ifndef FSC_FILTERS_STATISTICS_H
#define FSC_FILTERS_STATISTICS_H

#include "base/plan.h"
#include "filters/stage.h"
#include "kernels/measure/table.h"

/* Gives an fsc_histogram, as 16-bit samples. */
extern const fsc_descriptor fsc_histogram_statistic;
/* Takes two percentiles as its values, and gives an fsc_range, as floats. */
extern const fsc_descriptor fsc_percentiles_statistic;

/* Gives a table of the objects in its input, as 16-bit samples; `with` has their values. Its own
 * values are the least number that there must be room for, and whether the table holds the mask. */
extern const fsc_descriptor fsc_objects_statistic;
enum { FSC_OBJECTS_ROOM, FSC_OBJECTS_WITH_MASK };
/* The layout of the table, for a plan that ends in that stage. */
fsc_object_table fsc_object_table_in(const fsc_plan *plan);

fsc_value fsc_statistics_row(fsc_sample sample, size_t bytes);

#endif
