#include "base/plane.h"

bool fsc_value_equal(const fsc_value *first, const fsc_value *second)
{
    return first->width == second->width && first->height == second->height &&
           first->frames == second->frames && first->channels == second->channels &&
           first->sample == second->sample && first->range.black == second->range.black &&
           first->range.white == second->range.white && first->opaque == second->opaque &&
           first->grey == second->grey;
}

size_t fsc_value_row_bytes(const fsc_value *value)
{
    return (size_t)value->width * (size_t)value->channels * (size_t)fsc_sample_bytes(value->sample);
}

fsc_plane fsc_value_plane(const fsc_value *value, void *bytes, ptrdiff_t stride, fsc_memory memory)
{
    const ptrdiff_t top_row = stride < 0 ? -stride * (value->height - 1) : 0;
    return (fsc_plane){.pixels = (uint8_t *)bytes + top_row,
                       .stride = stride,
                       .width = value->width,
                       .height = value->height,
                       .channels = value->channels,
                       .sample = value->sample,
                       .range = value->range,
                       .memory = memory,
                       .frames = value->frames,
                       .frame_stride = llabs(stride) * value->height};
}

fsc_value fsc_plane_value(const fsc_plane *plane, bool opaque)
{
    return (fsc_value){.width = plane->width,
                       .height = plane->height,
                       .frames = plane->frames,
                       .channels = plane->channels,
                       .sample = plane->sample,
                       .range = plane->range,
                       .opaque = opaque || plane->channels == 1,
                       .grey = plane->channels == 1};
}

size_t fsc_plane_row_bytes(const fsc_plane *plane)
{
    const fsc_value value = fsc_plane_value(plane, false);
    return fsc_value_row_bytes(&value);
}

uint8_t *fsc_plane_start(const fsc_plane *plane)
{
    return plane->pixels + (plane->stride < 0 ? plane->stride * (plane->height - 1) : 0);
}

size_t fsc_plane_span(const fsc_plane *plane)
{
    return (size_t)(plane->frame_stride * (plane->frames - 1) +
                    llabs(plane->stride) * (plane->height - 1)) +
           fsc_plane_row_bytes(plane);
}

bool fsc_planes_overlap(const fsc_plane *first, const fsc_plane *second)
{
    const uintptr_t first_start = (uintptr_t)fsc_plane_start(first);
    const uintptr_t second_start = (uintptr_t)fsc_plane_start(second);
    return first_start < second_start + fsc_plane_span(second) &&
           second_start < first_start + fsc_plane_span(first);
}

fsc_plane fsc_plane_frame(const fsc_plane *plane, int frame)
{
    fsc_plane single = *plane;
    if (plane->frames > 1) {
        single.pixels += plane->frame_stride * frame;
    }
    single.frames = 1;
    return single;
}
