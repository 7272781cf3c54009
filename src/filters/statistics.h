/* Stages that measure a frame, and that no chain can name. The result of each is a row of numbers,
 * so it runs wherever the frame is, and only those numbers are read back. */
#ifndef FSC_FILTERS_STATISTICS_H
#define FSC_FILTERS_STATISTICS_H

#include "filters/stage.h"

/* Gives an fsc_histogram, as 16-bit samples. */
extern const fsc_descriptor fsc_histogram_statistic;
/* Takes two percentiles as its values, and gives an fsc_range, as floats. */
extern const fsc_descriptor fsc_percentiles_statistic;

fsc_value fsc_statistics_row(fsc_sample sample, size_t bytes);

#endif
