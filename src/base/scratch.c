#include "base/scratch.h"

fsc_status fsc_scratch_reserve(fsc_device *device, fsc_scratch *scratch, size_t size,
                               fsc_error *error)
{
    if (scratch->size >= size) {
        return FSC_OK;
    }
    fsc_scratch_release(device, scratch);
    void *bytes = NULL;
    const fsc_status status =
        device->backend->allocate(device, device->backend->memory, size, &bytes, error);
    if (status == FSC_OK) {
        *scratch = (fsc_scratch){bytes, size};
    }
    return status;
}

void fsc_scratch_release(fsc_device *device, fsc_scratch *scratch)
{
    if (scratch->bytes) {
        device->backend->release(scratch->bytes, device->backend->memory);
    }
    *scratch = (fsc_scratch){0};
}
