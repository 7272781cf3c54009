/* What goes around a definition in the C and the CUDA build alike. The build sets FSC_NAME to the
 * definition's folder. */
#ifndef FSC_KERNELS_COMMON_ENTRY_H
#define FSC_KERNELS_COMMON_ENTRY_H

#include "base/pass.h"

// clang-format off
#define FSC_QUOTE(text) #text
#define FSC_DEFINITION_IN(folder) FSC_QUOTE(kernels/folder/definition.h)
// clang-format on
#include FSC_DEFINITION_IN(FSC_NAME)

/* fsc_NAME_suffix */
#define FSC_SYMBOL(suffix) FSC_EXPAND_AND_JOIN(FSC_NAME, suffix)
#define FSC_EXPAND_AND_JOIN(name, suffix) FSC_JOIN(name, suffix)
#define FSC_JOIN(name, suffix) fsc_##name##_##suffix

/* `point` is read on the host, and `device_point` is where the definition will find the same. */
static inline image image_of(const fsc_plane *plane, const fsc_point *point,
                             const fsc_point *device_point)
{
    const bool fused = point && !fsc_point_is_identity(point);
    const fsc_units *units = &plane->units;
    const ptrdiff_t step = fsc_layout_is_planar(plane->layout) ? plane->channel_stride
                                                               : fsc_sample_bytes(plane->sample);
    const ptrdiff_t red =
        plane->layout == FSC_LAYOUT_BGR || plane->layout == FSC_LAYOUT_BGRA ? 2 * step : 0;
    const image made = {plane->width,
                        plane->height,
                        units->range.black,
                        units->range.white,
                        fsc_sample_full(plane->sample),
                        plane->sample,
                        units->has_no_data ? units->no_data : NAN,
                        units->linear,
                        plane->pixels,
                        plane->stride,
                        fsc_pixel_bytes(plane->layout, plane->sample),
                        plane->channels,
                        {red, step, 2 * step - red, 3 * step},
                        fused ? device_point : NULL};
    return made;
}

static inline operands operands_on_host(const fsc_job *job, void *workspace)
{
    const operands made = {image_of(&job->source, job->before, job->before),
                           image_of(&job->second, job->before_second, job->before_second),
                           image_of(&job->destination, job->after, job->after), workspace};
    return made;
}

FUNCTION void run_item(const operands *in, const settings *given, int step, int x, int y)
{
#ifdef HAS_STEPS
    if (step != FSC_PIXEL_STEP) {
        run_step(in, given, step, x, y);
        return;
    }
#endif
    (void)step;
    put(in, x, y, filter(in, given, x, y));
}

#endif
