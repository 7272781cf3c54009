/* EXIF's orientations, from 1 to 8. */
#ifndef IO_DECODERS_ORIENTATION_H
#define IO_DECODERS_ORIENTATION_H

#include "io/common/resolution.h"

#include <filterscope/context.h>

static inline bool orientation_transposes(int orientation)
{
    return orientation >= 5;
}

static inline image_resolution orientation_turn_resolution(image_resolution stored, int orientation)
{
    return orientation_transposes(orientation)
               ? (image_resolution){stored.y, stored.x, stored.absolute}
               : stored;
}

/* Makes a host frame that shows `stored`, which is grey or RGBA, upright. */
fsc_status orientation_apply(const fsc_frame *stored, int orientation, fsc_frame *upright,
                             fsc_error *error);

#endif
