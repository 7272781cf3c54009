#include "viewer/images/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A ratio of sides below the first is rounding, and one above the second is a mistake. */
static const double LEAST_ASPECT = 1.005;
static const double GREATEST_ASPECT = 64;

fsc_status picture_create(fsc_frame *frame, const char *name, picture **result, fsc_error *error)
{
    size_t name_size = strlen(name) + 1;
    picture *self = calloc(1, sizeof *self + name_size);
    if (!self) {
        fsc_frame_destroy(frame);
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    self->frame = *frame;
    self->values = values_of_source(frame, NULL);
    *frame = (fsc_frame){0};
    atomic_init(&self->references, 1);
    memcpy(self->name, name, name_size);
    *result = self;
    return FSC_OK;
}

view_point picture_pixel_shape(const picture *self, const frame_geometry *frame)
{
    const double finer = fmax(self->resolution.x, self->resolution.y);
    const double coarser = fmin(self->resolution.x, self->resolution.y);
    if (coarser <= 0 || finer < LEAST_ASPECT * coarser || finer > GREATEST_ASPECT * coarser) {
        return (view_point){1, 1};
    }
    const view_point shape = {finer / self->resolution.x, finer / self->resolution.y};
    return geometry_is_transposed(frame) ? (view_point){shape.y, shape.x} : shape;
}

fsc_status picture_keep(picture *self, picture **kept, fsc_error *error)
{
    if (!self->is_video) {
        picture_hold(kept, self);
        return FSC_OK;
    }
    fsc_frame copy;
    fsc_status status = fsc_frame_create_as(NULL, self->frame.width, self->frame.height,
                                            self->frame.format, FSC_MEMORY_HOST, &copy, error);
    if (status != FSC_OK) {
        return status;
    }
    memcpy(copy.pixels, self->frame.pixels, copy.stride * (size_t)copy.height);
    copy.opaque = self->frame.opaque;
    status = picture_create(&copy, self->name, kept, error);
    if (status == FSC_OK) {
        (*kept)->values = self->values;
        (*kept)->resolution = self->resolution;
    }
    return status;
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
