/* threshold, in any format but plain 8 bits. */
#include "filters/common/deep_counts.h"
#include "filters/common/level_table.h"

#define FSC_NAME threshold
#include "kernels/common/entry.h"

static void threshold_floats(const void *data, const fsc_samples *from, fsc_samples *to, int count)
{
    const fsc_job *job = data;
    const settings given = *(const settings *)job->settings;
    const fsc_range range = job->destination.units.range;
    const bool to_mask = job->destination.sample == FSC_SAMPLE_U8;
    const int whole_vectors = (int)fsc_round_up((size_t)count, FSC_VECTOR_BYTES);
    fsc_samples room;
    float *results = to_mask ? room.floats : to->floats;
    for (int x = 0; x < whole_vectors; x++) {
        results[x] =
            fsc_thresholded(given.mode, from->floats[x], given.level, range.black, range.white);
    }
    for (int x = 0; to_mask && x < whole_vectors; x++) {
        to->bytes[x] = (uint8_t)(int)results[x];
    }
}

FSC_TUNED_CPU(threshold_deep)
{
    const image source = image_of(&job->source, NULL, NULL);
    if (((const settings *)job->settings)->choice != FSC_LEVEL_GIVEN) {
        return fsc_map_by_deep_histogram(job, &source, cpu, error);
    }
    return source.sample == FSC_SAMPLE_F32 && source.channels == 1
               ? fsc_map_colours(job, threshold_floats, job, cpu, error)
               : fsc_map_lumas(job, NULL, cpu, error);
}
