#include "backends/transfer.h"

#include "backends/devices.h"
#include "platform/memory.h"

static fsc_status wait_for(fsc_device *device, fsc_error *error)
{
    return device->backend->wait ? device->backend->wait(device, error) : FSC_OK;
}

/* At least one plane is on the host, or else both are in one kind of memory. */
static fsc_status copy_directly(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                                void *stream, fsc_error *error)
{
    const fsc_memory memory = fsc_memory_is_host(from->memory) ? to->memory : from->memory;
    const fsc_backend *owner = fsc_backend_of_memory(memory);
    if (fsc_memory_is_host(memory) || owner == device->backend) {
        return device->backend->transfer(device, from, to, error);
    }
    const fsc_status status = wait_for(device, error);
    return status == FSC_OK ? owner->transfer_for_other(from, to, stream, error) : status;
}

static fsc_status copy_through_host(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                                    void *stream, fsc_error *error)
{
    const fsc_value value = fsc_plane_value(from);
    const ptrdiff_t row = (ptrdiff_t)fsc_value_row_bytes(&value);
    void *bytes = os_allocate_aligned((size_t)row * (size_t)value.height * (size_t)value.frames);
    if (!bytes) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a copy between two GPUs");
    }
    const fsc_plane between =
        fsc_value_plane(&value, bytes, from->stride < 0 ? -row : row, FSC_MEMORY_HOST);
    fsc_status status = copy_directly(device, from, &between, stream, error);
    if (status == FSC_OK) {
        status = copy_directly(device, &between, to, stream, error);
    }
    const fsc_status waited = wait_for(device, status == FSC_OK ? error : NULL);
    os_free_aligned(bytes);
    return status == FSC_OK ? waited : status;
}

fsc_status fsc_device_transfer(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                               void *stream, fsc_error *error)
{
    const bool direct = fsc_memory_is_host(from->memory) || fsc_memory_is_host(to->memory) ||
                        from->memory == to->memory;
    const fsc_status status =
        direct ? copy_directly(device, from, to, stream, error) : FSC_ERROR_UNSUPPORTED;
    return status == FSC_ERROR_UNSUPPORTED ? copy_through_host(device, from, to, stream, error)
                                           : status;
}
