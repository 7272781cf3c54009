#include "engine/batch.h"

#include <stdio.h>

#include "base/options.h"

/* No sum of a plane's strides can then overflow. */
static const ptrdiff_t longest_span = PTRDIFF_MAX / 16;

static fsc_status extend(fsc_plane *plane, int frames, fsc_batch_strides strides, const char *role,
                         fsc_error *error)
{
    const bool words = plane->layout == FSC_LAYOUT_RGBA && plane->sample == FSC_SAMPLE_U8;
    const int alignment = words ? 4 : fsc_sample_bytes(plane->sample);
    const ptrdiff_t frame = frames > 1 ? strides.frame : 0;
    const size_t channel = fsc_layout_is_planar(plane->layout) ? strides.channel : 0;
    if (frame > longest_span / frames || frame < -longest_span / frames ||
        channel > (size_t)longest_span) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the %s's frames are %td bytes apart and its channels %zu, which no memory "
                        "could hold",
                        role, frame, channel);
    }
    if (((size_t)frame | channel) % (size_t)alignment != 0) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the %s's frame and channel strides must be multiples of %d", role,
                        alignment);
    }
    plane->frames = frame != 0 ? frames : 1;
    plane->frame_stride = frame != 0 ? frame : plane->frame_stride;
    plane->channel_stride = channel != 0 ? (ptrdiff_t)channel : plane->channel_stride;
    return FSC_OK;
}

typedef struct axis {
    size_t stride;
    size_t length;
} axis;

static int by_stride(const void *first, const void *second)
{
    const size_t strides[] = {((const axis *)first)->stride, ((const axis *)second)->stride};
    return (strides[0] > strides[1]) - (strides[0] < strides[1]);
}

/* Rows, channels and frames may nest in any order, if each steps over all that lies within it. */
static bool has_distinct_rows(const fsc_plane *plane)
{
    axis axes[] = {{(size_t)llabs(plane->stride), (size_t)plane->height},
                   {(size_t)plane->channel_stride, (size_t)fsc_layout_planes(plane->layout)},
                   {(size_t)llabs(plane->frame_stride), (size_t)plane->frames}};
    enum { COUNT = sizeof axes / sizeof *axes };
    qsort(axes, COUNT, sizeof *axes, by_stride);
    size_t span = fsc_plane_row_bytes(plane);
    for (const axis *each = axes; each < axes + COUNT; each++) {
        if (each->length > 1 && each->stride < span) {
            return false;
        }
        span += each->stride * (each->length - 1);
    }
    return true;
}

static fsc_status extend_destination(const fsc_batch *batch, fsc_plane *plane, fsc_error *error)
{
    const fsc_status status =
        extend(plane, batch->frames, batch->destination, "destination", error);
    if (status == FSC_OK && (plane->frames != batch->frames || !has_distinct_rows(plane))) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the destination's frames or channels run into each other, with a frame "
                        "stride of %td bytes and a channel stride of %zu",
                        batch->destination.frame, batch->destination.channel);
    }
    return status;
}

fsc_status fsc_batch_extend(const fsc_batch *given, const fsc_run_options *options,
                            fsc_plane *sources, fsc_plane *destination, fsc_error *error)
{
    fsc_batch batch;
    fsc_status status = fsc_options_read(given, &batch, sizeof batch, error);
    if (status != FSC_OK) {
        return status;
    }
    if (batch.frames < 1 || batch.frames > FSC_MAX_FRAMES) {
        return fsc_fail(error, batch.frames < 1 ? FSC_ERROR_ARGUMENT : FSC_ERROR_LIMIT,
                        "a batch has 1 to 16,777,216 frames, not %d", batch.frames);
    }
    status = extend(sources, batch.frames, batch.source, "source", error);
    for (int index = 0; status == FSC_OK && batch.inputs && index < options->input_count; index++) {
        char role[sizeof "input " + FSC_MAX_NAME_LENGTH];
        (void)snprintf(role, sizeof role, "input %s", options->inputs[index].name);
        status = extend(&sources[1 + index], batch.frames, batch.inputs[index], role, error);
    }
    return status == FSC_OK ? extend_destination(&batch, destination, error) : status;
}
