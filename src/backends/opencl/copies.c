#include "backends/opencl/copies.h"

#include <string.h>

#include "backends/opencl/memory.h"

/* One end of a copy of rows: in a buffer, or else on the host. */
typedef struct end {
    cl_mem buffer;
    uint8_t *host;
    size_t offset;
    size_t stride;
} end;

/* `part` is some frames of `whole`, which is at `place`. */
static end end_of(const fsc_plane *part, const fsc_plane *whole, fsc_opencl_place place)
{
    uint8_t *start = fsc_plane_start(part);
    const size_t offset = place.offset + (size_t)(start - fsc_plane_start(whole));
    return (end){place.buffer, start, place.buffer ? offset : 0, (size_t)llabs(part->stride)};
}

static cl_int copy_bytes(cl_command_queue queue, end from, end to, size_t size)
{
    if (!to.buffer) {
        return fsc_cl.EnqueueReadBuffer(queue, from.buffer, CL_FALSE, from.offset, size, to.host, 0,
                                        NULL, NULL);
    }
    if (!from.buffer) {
        return fsc_cl.EnqueueWriteBuffer(queue, to.buffer, CL_FALSE, to.offset, size, from.host, 0,
                                         NULL, NULL);
    }
    return fsc_cl.EnqueueCopyBuffer(queue, from.buffer, to.buffer, from.offset, to.offset, size, 0,
                                    NULL, NULL);
}

static cl_int copy_rectangle(cl_command_queue queue, end from, end to, size_t row, size_t rows)
{
    const size_t region[] = {row, rows, 1};
    const size_t from_origin[] = {from.offset % from.stride, from.offset / from.stride, 0};
    const size_t to_origin[] = {to.offset % to.stride, to.offset / to.stride, 0};
    if (!to.buffer) {
        return fsc_cl.EnqueueReadBufferRect(queue, from.buffer, CL_FALSE, from_origin, to_origin,
                                            region, from.stride, 0, to.stride, 0, to.host, 0, NULL,
                                            NULL);
    }
    if (!from.buffer) {
        return fsc_cl.EnqueueWriteBufferRect(queue, to.buffer, CL_FALSE, to_origin, from_origin,
                                             region, to.stride, 0, from.stride, 0, from.host, 0,
                                             NULL, NULL);
    }
    return fsc_cl.EnqueueCopyBufferRect(queue, from.buffer, to.buffer, from_origin, to_origin,
                                        region, from.stride, 0, to.stride, 0, 0, NULL, NULL);
}

static end rows_on(end first, size_t rows)
{
    first.host += rows * first.stride;
    first.offset += rows * first.stride;
    return first;
}

/* NVIDIA refuses a rectangle whose last row's padding would lie past the buffer's end, so that row
 * goes alone. */
static cl_int copy_rows(cl_command_queue queue, end from, end to, size_t row, size_t rows)
{
    if (rows == 1 || (from.stride == row && to.stride == row)) {
        return copy_bytes(queue, from, to, row * rows);
    }
    const size_t last = rows - 1;
    const cl_int result = copy_rectangle(queue, from, to, row, last);
    return result == CL_SUCCESS ? copy_bytes(queue, rows_on(from, last), rows_on(to, last), row)
                                : result;
}

static cl_int copy_frames(cl_command_queue queue, const fsc_plane *from, const fsc_plane *to,
                          const fsc_opencl_place places[2])
{
    const int at_once =
        fsc_plane_is_one_column(from) && fsc_plane_is_one_column(to) ? to->frames : 1;
    cl_int result = CL_SUCCESS;
    for (int first = 0; result == CL_SUCCESS && first < to->frames; first += at_once) {
        const fsc_plane parts[] = {fsc_plane_frames(from, first, at_once),
                                   fsc_plane_frames(to, first, at_once)};
        result =
            copy_rows(queue, end_of(&parts[0], from, places[0]), end_of(&parts[1], to, places[1]),
                      fsc_plane_row_bytes(from), (size_t)to->height * (size_t)at_once);
    }
    return result;
}

static void copy_on_host(const fsc_plane *from, const fsc_plane *to)
{
    for (int frame = 0; frame < to->frames; frame++) {
        const fsc_plane ends[] = {fsc_plane_frame(from, frame), fsc_plane_frame(to, frame)};
        for (int y = 0; y < to->height; y++) {
            memcpy(ends[1].pixels + y * to->stride, ends[0].pixels + y * from->stride,
                   fsc_plane_row_bytes(from));
        }
    }
}

/* `own` may be NULL. Memory on another device is copied in that device's spare queue. */
static fsc_status copy(const fsc_opencl_device *own, const fsc_plane *from, const fsc_plane *to,
                       fsc_error *error)
{
    fsc_opencl_place places[2];
    fsc_status status = fsc_opencl_locate(from, "source", &places[0], error);
    if (status == FSC_OK) {
        status = fsc_opencl_locate(to, "destination", &places[1], error);
    }
    if (status != FSC_OK) {
        return status;
    }
    const fsc_opencl_gpu *gpu = places[0].gpu ? places[0].gpu : places[1].gpu;
    if (!gpu) {
        copy_on_host(from, to);
        return FSC_OK;
    }
    /* OpenCL copies within one buffer only if the strides agree, and never between contexts. */
    const bool on_device = places[0].gpu && places[1].gpu;
    if (on_device && (places[0].gpu != places[1].gpu || places[0].buffer == places[1].buffer)) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "OpenCL cannot copy between these frames");
    }
    const bool in_own = own && own->gpu == gpu;
    cl_command_queue queue = in_own ? own->queue : gpu->queue;
    const cl_int queued = copy_frames(queue, from, to, places);
    const cl_int finished = on_device && in_own ? CL_SUCCESS : fsc_cl.Finish(queue);
    return fsc_opencl_check(queued != CL_SUCCESS ? queued : finished, "copy the frame", error);
}

fsc_status fsc_opencl_transfer(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                               fsc_error *error)
{
    return copy((const fsc_opencl_device *)device, from, to, error);
}

fsc_status fsc_opencl_transfer_for_other(const fsc_plane *from, const fsc_plane *to, void *stream,
                                         fsc_error *error)
{
    (void)stream;
    const fsc_status status = fsc_opencl_start(error);
    return status == FSC_OK ? copy(NULL, from, to, error) : status;
}
