/* A 3x3 filter on 8-bit RGBA as it lies, for work so light that splitting rows into planes would
 * cost as much again. A pixel passes for one 32-bit sample of deep_stencil.h, whose bytes the
 * filter treats apart. A step makes two rows, which share the two between them. */
#ifndef FSC_BACKENDS_CPU_PIXEL_STENCIL_H
#define FSC_BACKENDS_CPU_PIXEL_STENCIL_H

#include "backends/cpu/deep_stencil.h"

enum { FSC_PIXEL_BYTES = 4 };

static inline bool fsc_suits_pixel_stencil(const fsc_job *job)
{
    return job->source.channels == 4 && job->destination.channels == 4 && !job->grey &&
           fsc_point_is_identity(job->before) && fsc_point_is_identity(job->after);
}

/* With the alphas of the middle pixels of the runs of three that start at `runs`. */
FSC_INLINE fsc_u8s fsc_with_middle_alphas(fsc_u8s colours, const uint8_t *runs)
{
    return (fsc_u8s)(((fsc_u32s)colours & 0xFFFFFF) |
                     ((fsc_u32s)fsc_load(runs + FSC_PIXEL_BYTES) & 0xFF000000));
}

static inline fsc_plane fsc_pixels_as_samples(fsc_plane plane)
{
    plane.layout = FSC_LAYOUT_GREY;
    plane.sample = FSC_SAMPLE_F32;
    plane.channels = 1;
    return plane;
}

static inline fsc_status fsc_pixel_stencil_run(void (*filter)(const fsc_window *,
                                                              const fsc_output *),
                                               const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    fsc_job words = *job;
    words.source = fsc_pixels_as_samples(job->source);
    words.destination = fsc_pixels_as_samples(job->destination);
    const fsc_deep_stencil stencil = {
        .filter = filter,
        .radius = 1,
        .border = FSC_BORDER_REPLICATE,
        .rows_at_once = 2,
    };
    return fsc_deep_stencil_run(&stencil, &words, cpu, error);
}

#endif
