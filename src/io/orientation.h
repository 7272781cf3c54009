#ifndef IO_ORIENTATION_H
#define IO_ORIENTATION_H

#include <filterscope/context.h>

/* Makes a host frame that shows `stored` upright, given its EXIF orientation from 1 to 8. */
fsc_status orientation_apply(const fsc_frame *stored, int orientation, fsc_frame *upright,
                             fsc_error *error);

#endif
