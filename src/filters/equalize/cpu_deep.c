/* equalize, in any format but plain 8 bits. */
#include "filters/common/deep_counts.h"

#define FSC_NAME equalize
#include "kernels/common/entry.h"

FSC_TUNED_CPU(equalize_deep)
{
    const image source = image_of(&job->source, NULL, NULL);
    return fsc_map_by_deep_histogram(job, &source, cpu, error);
}
