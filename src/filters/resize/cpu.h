/* resize's three ways, each for 8-bit grey and RGBA and for one deep channel. */
#ifndef FSC_FILTERS_RESIZE_CPU_H
#define FSC_FILTERS_RESIZE_CPU_H

#include "filters/common/plain_rows.h"
#include "kernels/resize/taps.h"

#define fsc_resize_by_halves FSC_PER_LEVEL(fsc_resize_by_halves)
#define fsc_resize_by_pairs FSC_PER_LEVEL(fsc_resize_by_pairs)
#define fsc_resize_by_taps FSC_PER_LEVEL(fsc_resize_by_taps)

fsc_cpu_function fsc_resize_by_halves, fsc_resize_by_pairs, fsc_resize_by_taps;

static inline fsc_status fsc_resize_on_cpu(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_resize_settings *settings = job->settings;
    if (!fsc_resize_mixes_pairs(settings->across.method)) {
        return fsc_resize_by_taps(job, cpu, error);
    }
    return settings->halved ? fsc_resize_by_halves(job, cpu, error)
                            : fsc_resize_by_pairs(job, cpu, error);
}

/* A row of the result costs as much as the wider of the two frames' rows. */
static inline int fsc_resize_band_count(const fsc_job *job, const fsc_cpu *cpu)
{
    return fsc_min(fsc_cpu_band_count(cpu, fsc_max(job->source.width, job->destination.width),
                                      fsc_max(job->source.height, job->destination.height)),
                   job->destination.height);
}

#endif
