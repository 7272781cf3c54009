#include "base/plane.h"

fsc_units fsc_usual_units(fsc_sample sample)
{
    return (fsc_units){.range = {0, fsc_sample_full(sample)}};
}

bool fsc_range_equal(fsc_range first, fsc_range second)
{
    return first.black == second.black && first.white == second.white;
}

bool fsc_units_are_usual(const fsc_units *units, fsc_sample sample)
{
    return fsc_range_equal(units->range, fsc_usual_units(sample).range) && !units->has_no_data;
}

bool fsc_units_equal(const fsc_units *first, const fsc_units *second)
{
    return fsc_range_equal(first->range, second->range) && first->linear == second->linear &&
           first->has_no_data == second->has_no_data && first->no_data == second->no_data;
}

bool fsc_value_equal(const fsc_value *first, const fsc_value *second)
{
    return first->width == second->width && first->height == second->height &&
           first->frames == second->frames && first->layout == second->layout &&
           first->sample == second->sample && fsc_units_equal(&first->units, &second->units) &&
           first->opaque == second->opaque && first->grey == second->grey;
}

fsc_value fsc_value_in_layout(fsc_value value, fsc_layout layout)
{
    value.layout = layout;
    value.opaque |= !fsc_layout_has_alpha(layout);
    return value;
}

size_t fsc_value_row_bytes(const fsc_value *value)
{
    return (size_t)value->width * (size_t)fsc_pixel_bytes(value->layout, value->sample);
}

fsc_plane fsc_value_plane(const fsc_value *value, void *bytes, ptrdiff_t stride, fsc_memory memory)
{
    const ptrdiff_t channel_stride = llabs(stride) * value->height;
    return (fsc_plane){.pixels = stride < 0 ? (uint8_t *)bytes + channel_stride + stride : bytes,
                       .stride = stride,
                       .width = value->width,
                       .height = value->height,
                       .channels = fsc_layout_channels(value->layout),
                       .layout = value->layout,
                       .sample = value->sample,
                       .units = value->units,
                       .opaque = value->opaque,
                       .grey = value->grey,
                       .memory = memory,
                       .frames = value->frames,
                       .channel_stride = channel_stride,
                       .frame_stride = channel_stride * fsc_layout_planes(value->layout)};
}

fsc_value fsc_plane_value(const fsc_plane *plane)
{
    return (fsc_value){.width = plane->width,
                       .height = plane->height,
                       .frames = plane->frames,
                       .layout = plane->layout,
                       .sample = plane->sample,
                       .units = plane->units,
                       .opaque = plane->opaque,
                       .grey = plane->grey};
}

fsc_view fsc_plane_view(const fsc_plane *plane)
{
    return (fsc_view){.stride = plane->stride,
                      .channel_stride = plane->channel_stride,
                      .width = plane->width,
                      .height = plane->height,
                      .layout = plane->layout,
                      .sample = plane->sample,
                      .range = plane->units.range,
                      .no_data = plane->units.has_no_data ? plane->units.no_data : NAN,
                      .linear = plane->units.linear};
}

size_t fsc_plane_row_bytes(const fsc_plane *plane)
{
    const fsc_value value = fsc_plane_value(plane);
    return fsc_value_row_bytes(&value);
}

uint8_t *fsc_plane_start(const fsc_plane *plane)
{
    return plane->pixels + (plane->stride < 0 ? plane->stride * (plane->height - 1) : 0) +
           (plane->frame_stride < 0 ? plane->frame_stride * (plane->frames - 1) : 0);
}

size_t fsc_plane_span(const fsc_plane *plane)
{
    return (size_t)(llabs(plane->frame_stride) * (plane->frames - 1) +
                    plane->channel_stride * (fsc_layout_planes(plane->layout) - 1) +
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

bool fsc_plane_has_whole_words(const fsc_plane *plane)
{
    const size_t steps =
        (size_t)(plane->stride | (plane->frames > 1 ? plane->frame_stride : 0) |
                 (fsc_layout_is_planar(plane->layout) ? plane->channel_stride : 0));
    return ((uintptr_t)plane->pixels | steps | fsc_plane_row_bytes(plane)) % 4 == 0;
}

bool fsc_plane_is_one_column(const fsc_plane *plane)
{
    return plane->frames == 1 || plane->frame_stride == llabs(plane->stride) * plane->height;
}

fsc_plane fsc_plane_frame(const fsc_plane *plane, int frame)
{
    return fsc_plane_frames(plane, frame, 1);
}

fsc_plane fsc_plane_frames(const fsc_plane *plane, int first, int count)
{
    fsc_plane part = *plane;
    part.frames = 1;
    if (plane->frames > 1) {
        part.pixels += plane->frame_stride * first;
        part.frames = count;
    }
    return part;
}

fsc_plane fsc_plane_part(const fsc_plane *plane, int channel)
{
    fsc_plane part = *plane;
    if (fsc_layout_is_planar(plane->layout)) {
        part.pixels += plane->channel_stride * channel;
        part.layout = FSC_LAYOUT_GREY;
        part.channels = 1;
        part.opaque = part.grey = true;
    }
    return part;
}

fsc_plane fsc_plane_rows(const fsc_plane *plane, int top, int rows)
{
    fsc_plane band = *plane;
    band.pixels += plane->stride * top;
    band.height = rows;
    return band;
}
