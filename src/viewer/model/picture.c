#include "viewer/model/picture.h"

#include <stdlib.h>
#include <string.h>

fsc_status picture_create(fsc_frame *frame, const char *name, picture **result, fsc_error *error)
{
    size_t name_size = strlen(name) + 1;
    picture *self = calloc(1, sizeof *self + name_size);
    if (!self) {
        fsc_frame_destroy(frame);
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    self->frame = *frame;
    *frame = (fsc_frame){0};
    atomic_init(&self->references, 1);
    memcpy(self->name, name, name_size);
    *result = self;
    return FSC_OK;
}

void picture_hold(picture **holder, picture *next)
{
    picture *previous = *holder;
    if (next) {
        atomic_fetch_add(&next->references, 1);
    }
    *holder = next;
    if (previous && atomic_fetch_sub(&previous->references, 1) == 1) {
        fsc_frame_destroy(&previous->frame);
        free(previous);
    }
}
