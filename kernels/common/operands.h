/* A job's planes as portable code sees them. For the host. */
#ifndef FSC_KERNELS_COMMON_OPERANDS_H
#define FSC_KERNELS_COMMON_OPERANDS_H

#include "base/pass.h"
#include "kernels/common/portable.h"

/* `point` is read on the host, and `device_point` is where the definition will find the same. */
static inline image image_of(const fsc_plane *plane, const fsc_point *point,
                             const fsc_point *device_point)
{
    const bool fused = point && !fsc_point_is_identity(point);
    return image_in(fsc_plane_view(plane), plane->pixels, fused ? device_point : NULL);
}

static inline operands operands_on_host(const fsc_job *job, void *workspace)
{
    const operands made = {image_of(&job->source, job->before, job->before),
                           image_of(&job->second, job->before_second, job->before_second),
                           image_of(&job->destination, job->after, job->after), workspace};
    return made;
}

#endif
