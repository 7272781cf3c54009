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

fsc_status fsc_frame_check(const fsc_frame *frame, const char *role, fsc_error *error)
{
    if (!frame || !frame->pixels) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the %s has no pixels", role);
    }
    fsc_status status = fsc_frame_check_size(frame->width, frame->height, error);
    if (status != FSC_OK) {
        return status;
    }
    if (frame->format != FSC_FORMAT_RGBA8) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "the %s has format %d, but only RGBA8 can be filtered", role,
                        (int)frame->format);
    }
    if ((unsigned)frame->memory > FSC_MEMORY_CUDA || (unsigned)frame->origin > FSC_ORIGIN_BOTTOM) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the %s has an unknown memory or origin", role);
    }
    size_t row = (size_t)frame->width * 4;
    if (frame->stride < row || frame->stride > PTRDIFF_MAX / FSC_MAX_SIDE) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the %s has a stride of %zu bytes, which does not suit rows of %zu", role,
                        frame->stride, row);
    }
    if (((uintptr_t)frame->pixels | frame->stride) % 4 != 0) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the %s's address and stride must be multiples of 4", role);
    }
    return FSC_OK;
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
    int first_row = frame->origin == FSC_ORIGIN_TOP ? y : frame->height - y - height;
    *part = *frame;
    part->pixels = (uint8_t *)frame->pixels + (size_t)first_row * frame->stride + (size_t)x * 4;
    part->width = width;
    part->height = height;
    return FSC_OK;
}

bool fsc_frame_scan_opaque(const fsc_frame *frame)
{
    if (fsc_frame_check(frame, "frame", NULL) != FSC_OK) {
        return false;
    }
    if (frame->memory == FSC_MEMORY_CUDA) {
        return frame->opaque;
    }
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *row = (const uint8_t *)frame->pixels + (size_t)y * frame->stride;
        uint8_t alpha = 255;
        for (int x = 0; x < frame->width; x++) {
            alpha &= row[4 * x + 3];
        }
        if (alpha != 255) {
            return false;
        }
    }
    return true;
}

fsc_plane fsc_frame_plane(const fsc_frame *frame)
{
    const fsc_value value = {.width = frame->width,
                             .height = frame->height,
                             .frames = 1,
                             .channels = 4,
                             .sample = FSC_SAMPLE_U8,
                             .range = {0, 255}};
    const ptrdiff_t stride = (ptrdiff_t)frame->stride;
    return fsc_value_plane(&value, frame->pixels,
                           frame->origin == FSC_ORIGIN_TOP ? stride : -stride, frame->memory);
}
