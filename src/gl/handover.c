#include <filterscope/handover.h>

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLOT_COUNT = 3, SLOT_INDEX = 3, SLOT_FRESH = 4 };

typedef struct slot {
    fsc_frame frame;
    char device[32]; /* as fsc_context_device_id gives it */
    uint64_t tag;
} slot;

/* Each thread owns one slot, and swaps it for the one that waits between them. */
struct fsc_handover {
    slot slots[SLOT_COUNT];
    int producing;
    bool begun;
    atomic_int waiting; /* an index, with SLOT_FRESH until the consumer has seen it */
    int consuming;
};

fsc_status fsc_handover_create(fsc_handover **handover, fsc_error *error)
{
    if (!handover) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the hand-over");
    }
    *handover = calloc(1, sizeof **handover);
    if (!*handover) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a hand-over");
    }
    atomic_init(&(*handover)->waiting, 1);
    (*handover)->consuming = 2;
    return FSC_OK;
}

void fsc_handover_destroy(fsc_handover *handover)
{
    if (!handover) {
        return;
    }
    for (int index = 0; index < SLOT_COUNT; index++) {
        fsc_frame_destroy(&handover->slots[index].frame);
    }
    free(handover);
}

fsc_status fsc_handover_begin(fsc_handover *handover, fsc_context *context, int width, int height,
                              fsc_frame **frame, fsc_error *error)
{
    return fsc_handover_begin_as(handover, context, width, height, FSC_FORMAT_RGBA8, frame, error);
}

fsc_status fsc_handover_begin_as(fsc_handover *handover, fsc_context *context, int width,
                                 int height, fsc_format format, fsc_frame **frame, fsc_error *error)
{
    if (!handover || !context || !frame) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "beginning a frame needs a hand-over, a context and somewhere to put it");
    }
    *frame = NULL;
    handover->begun = false;
    slot *own = &handover->slots[handover->producing];
    const char *device = fsc_context_device_id(context, 0);
    if (!own->frame.pixels || own->frame.width != width || own->frame.height != height ||
        own->frame.format != format || strcmp(own->device, device) != 0) {
        fsc_frame_destroy(&own->frame);
        fsc_status status = fsc_frame_create_as(context, width, height, format,
                                                fsc_context_memory(context), &own->frame, error);
        if (status != FSC_OK) {
            return status;
        }
        (void)snprintf(own->device, sizeof own->device, "%s", device);
    }
    own->frame.origin = FSC_ORIGIN_TOP;
    own->frame.opaque = false;
    handover->begun = true;
    *frame = &own->frame;
    return FSC_OK;
}

fsc_status fsc_handover_publish(fsc_handover *handover, uint64_t tag, fsc_error *error)
{
    if (!handover || !handover->begun) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "there is no frame to publish: call fsc_handover_begin first");
    }
    handover->begun = false;
    handover->slots[handover->producing].tag = tag;
    handover->producing =
        atomic_exchange(&handover->waiting, handover->producing | SLOT_FRESH) & SLOT_INDEX;
    return FSC_OK;
}

const fsc_frame *fsc_handover_take(fsc_handover *handover, uint64_t *tag)
{
    if (!handover || !(atomic_load(&handover->waiting) & SLOT_FRESH)) {
        return NULL;
    }
    handover->consuming = atomic_exchange(&handover->waiting, handover->consuming) & SLOT_INDEX;
    const slot *own = &handover->slots[handover->consuming];
    if (tag) {
        *tag = own->tag;
    }
    return &own->frame;
}
