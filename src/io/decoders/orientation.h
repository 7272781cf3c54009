/* EXIF's orientations, from 1 to 8. */
#ifndef IO_DECODERS_ORIENTATION_H
#define IO_DECODERS_ORIENTATION_H

#include <filterscope/context.h>

static inline bool orientation_transposes(int orientation)
{
    return orientation >= 5;
}

/* Makes a host frame that shows `stored`, which is grey or RGBA, upright. */
fsc_status orientation_apply(const fsc_frame *stored, int orientation, fsc_frame *upright,
                             fsc_error *error);

#endif
