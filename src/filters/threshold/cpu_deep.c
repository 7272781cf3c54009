/* threshold, in any format but plain 8 bits. */
#include "filters/common/deep_counts.h"
#include "filters/common/level_table.h"

#define FSC_NAME threshold
#include "kernels/common/entry.h"

FSC_TUNED_CPU(threshold_deep)
{
    const image source = image_of(&job->source, NULL, NULL);
    return ((const settings *)job->settings)->choice != FSC_LEVEL_GIVEN
               ? fsc_map_by_deep_histogram(job, &source, cpu, error)
               : fsc_map_lumas(job, NULL, cpu, error);
}
