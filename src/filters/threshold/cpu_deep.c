/* threshold, in any format but plain 8 bits. */
#include "filters/common/deep_counts.h"

#define FSC_NAME threshold
#include "kernels/common/entry.h"

static void threshold_grey(const void *data, const fsc_samples *from, fsc_samples *to, int count)
{
    const fsc_job *job = data;
    const settings given = *(const settings *)job->settings;
    const fsc_range range = job->destination.units.range;
    const fsc_sample sample = job->destination.sample;
    const int whole_vectors = (int)fsc_round_up((size_t)count, FSC_VECTOR_BYTES);
    fsc_samples widened;
    fsc_samples unrounded;
    const float *lumas =
        fsc_samples_to_floats(from, job->source.sample, whole_vectors, &widened)->floats;
    float *results = sample == FSC_SAMPLE_F32 ? to->floats : unrounded.floats;
    for (int x = 0; x < whole_vectors; x++) {
        results[x] = fsc_thresholded(given.mode, lumas[x], given.level, range.black, range.white);
    }
    for (int x = 0; sample != FSC_SAMPLE_F32 && x < whole_vectors; x += FSC_VECTOR_BYTES) {
        fsc_u32s rounded[4];
        for (ptrdiff_t part = 0; part < 4; part++) {
            const fsc_floats values = fsc_load_floats(results + x + part * FSC_LANES_32);
            rounded[part] = fsc_round(fsc_clamp(values, 0, fsc_sample_full(sample)));
        }
        fsc_store_whole(to, sample, x, rounded);
    }
}

FSC_TUNED_CPU(threshold_deep)
{
    const image source = image_of(&job->source, NULL, NULL);
    if (((const settings *)job->settings)->choice != FSC_LEVEL_GIVEN) {
        return fsc_map_by_deep_histogram(job, &source, cpu, error);
    }
    return source.channels == 1 ? fsc_map_colours(job, threshold_grey, job, cpu, error)
                                : FSC_ERROR_UNSUPPORTED;
}
