#ifndef FSC_KERNELS_ARITHMETIC_FRAMES_H
#define FSC_KERNELS_ARITHMETIC_FRAMES_H

#include "base/pass.h"

/* Whether tuned code may take the rows of all three frames as plain runs of samples. */
static inline bool fsc_has_like_frames(const fsc_job *job)
{
    const fsc_layout layout = job->destination.layout;
    return job->source.layout == layout && job->second.layout == layout &&
           !fsc_layout_is_planar(layout) && fsc_point_is_identity(job->before) &&
           fsc_point_is_identity(job->before_second) && fsc_point_is_identity(job->after);
}

#endif
