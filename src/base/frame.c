#include "base/frame.h"

#include <inttypes.h>

fsc_status fsc_frame_check_size(int64_t width, int64_t height, fsc_error *error)
{
    if (width < 1 || height < 1) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "an image of %" PRId64 "x%" PRId64 " has no pixels", width, height);
    }
    if (width > FSC_MAX_SIDE || height > FSC_MAX_SIDE) {
        return fsc_fail(error, FSC_ERROR_LIMIT,
                        "%" PRId64 "x%" PRId64 " is past the limit of 65,535 pixels a side", width,
                        height);
    }
    if (width * height > FSC_MAX_PIXELS) {
        return fsc_fail(error, FSC_ERROR_LIMIT,
                        "%" PRId64 "x%" PRId64 " is past the limit of 500 megapixels", width,
                        height);
    }
    return FSC_OK;
}

fsc_status fsc_frame_check_shape(const fsc_frame *frame, const char *role, fsc_error *error)
{
    if (!frame) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no %s", role);
    }
    const fsc_status status = fsc_frame_check_size(frame->width, frame->height, error);
    if (status == FSC_OK && !fsc_format_name(frame->format)) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "the %s has format %d, which is unknown",
                        role, (int)frame->format);
    }
    return status;
}

fsc_status fsc_frame_check(const fsc_frame *frame, const char *role, fsc_error *error)
{
    if (!frame || !frame->pixels) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the %s has no pixels", role);
    }
    const fsc_status status = fsc_frame_check_shape(frame, role, error);
    if (status != FSC_OK) {
        return status;
    }
    if ((unsigned)frame->memory > FSC_MEMORY_OPENCL ||
        (unsigned)frame->origin > FSC_ORIGIN_BOTTOM) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the %s has an unknown memory or origin", role);
    }
    const size_t row = (size_t)frame->width * fsc_format_pixel_bytes(frame->format);
    if (frame->stride < row || frame->stride > PTRDIFF_MAX / 4 / FSC_MAX_SIDE) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the %s has a stride of %zu bytes, which does not suit rows of %zu", role,
                        frame->stride, row);
    }
    const int alignment =
        frame->format == FSC_FORMAT_RGBA8 ? 4 : fsc_sample_bytes(fsc_format_sample(frame->format));
    if (((uintptr_t)frame->pixels | frame->stride) % (size_t)alignment != 0) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the %s's address and stride must be multiples of %d", role, alignment);
    }
    return FSC_OK;
}

fsc_status fsc_range_check(fsc_range range, const char *role, fsc_error *error)
{
    if (fsc_range_equal(range, (fsc_range){0, 0}) ||
        (range.black < range.white && isfinite(range.white - range.black))) {
        return FSC_OK;
    }
    return fsc_fail(error, FSC_ERROR_ARGUMENT,
                    "the %s's range is %g to %g, but it must be finite, with black below white",
                    role, range.black, range.white);
}

fsc_status fsc_frame_crop(const fsc_frame *frame, int x, int y, int width, int height,
                          fsc_frame *part, fsc_error *error)
{
    fsc_status status = fsc_frame_check(frame, "frame", error);
    if (status != FSC_OK) {
        return status;
    }
    if (!part) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the crop");
    }
    if (x < 0 || y < 0 || width < 1 || height < 1 || width > frame->width - x ||
        height > frame->height - y) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "%dx%d at %d,%d is not inside a frame of %dx%d",
                        width, height, x, y, frame->width, frame->height);
    }
    if (fsc_layout_is_planar(fsc_format_layout(frame->format)) && height != frame->height) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "a crop of a planar frame must have its whole height");
    }
    const int first_row = frame->origin == FSC_ORIGIN_TOP ? y : frame->height - y - height;
    *part = *frame;
    part->pixels = (uint8_t *)frame->pixels + (size_t)first_row * frame->stride +
                   (size_t)x * fsc_format_pixel_bytes(frame->format);
    part->width = width;
    part->height = height;
    return FSC_OK;
}

/* `step` is in samples. */
static inline bool are_all_full(const void *alphas, fsc_sample sample, int count, int step)
{
    bool full = true;
    for (int index = 0; index < count * step; index += step) {
        full &= sample == FSC_SAMPLE_U8    ? ((const uint8_t *)alphas)[index] == UINT8_MAX
                : sample == FSC_SAMPLE_U16 ? ((const uint16_t *)alphas)[index] == UINT16_MAX
                                           : ((const float *)alphas)[index] == 1;
    }
    return full;
}

bool fsc_frame_scan_opaque(const fsc_frame *frame)
{
    if (fsc_frame_check(frame, "frame", NULL) != FSC_OK) {
        return false;
    }
    const fsc_plane plane = fsc_frame_plane(frame, NULL);
    if (!fsc_memory_is_host(frame->memory) || !fsc_layout_has_alpha(plane.layout)) {
        return plane.opaque;
    }
    const bool planar = fsc_layout_is_planar(plane.layout);
    const uint8_t *alphas =
        plane.pixels + 3 * (planar ? plane.channel_stride : fsc_sample_bytes(plane.sample));
    bool opaque = true;
    for (int y = 0; opaque && y < plane.height; y++) {
        const uint8_t *row = alphas + y * plane.stride;
        /* With constants, the commonest case compiles to vectors. */
        opaque = frame->format == FSC_FORMAT_RGBA8
                     ? are_all_full(row, FSC_SAMPLE_U8, plane.width, 4)
                     : are_all_full(row, plane.sample, plane.width, planar ? 1 : 4);
    }
    return opaque;
}

fsc_value fsc_frame_value(const fsc_frame *frame, const fsc_units *units)
{
    const fsc_layout layout = fsc_format_layout(frame->format);
    const fsc_sample sample = fsc_format_sample(frame->format);
    /* A NaN is left out of statistics anyway, and would never equal itself in a plan's key. */
    const bool has_no_data = units && units->has_no_data && !isnan(units->no_data);
    return (fsc_value){.width = frame->width,
                       .height = frame->height,
                       .frames = 1,
                       .layout = layout,
                       .sample = sample,
                       .units = {.range = fsc_format_range(frame->format, units),
                                 .no_data = has_no_data ? units->no_data : 0,
                                 .has_no_data = has_no_data,
                                 .linear = units && units->linear && sample == FSC_SAMPLE_F32},
                       .opaque = frame->opaque || !fsc_layout_has_alpha(layout),
                       .grey = layout == FSC_LAYOUT_GREY};
}

fsc_plane fsc_frame_plane(const fsc_frame *frame, const fsc_units *units)
{
    const fsc_value value = fsc_frame_value(frame, units);
    const ptrdiff_t stride = (ptrdiff_t)frame->stride;
    return fsc_value_plane(&value, frame->pixels,
                           frame->origin == FSC_ORIGIN_TOP ? stride : -stride, frame->memory);
}
