/* The public API's frames, which become planes once they are checked. */
#ifndef FSC_BASE_FRAME_H
#define FSC_BASE_FRAME_H

#include "base/plane.h"

/* `role` names the frame in the message: "source". The first looks only at its size and format. */
fsc_status fsc_frame_check_shape(const fsc_frame *frame, const char *role, fsc_error *error);
fsc_status fsc_frame_check(const fsc_frame *frame, const char *role, fsc_error *error);
fsc_status fsc_range_check(fsc_range range, const char *role, fsc_error *error);

/* `units` may be NULL. */
fsc_value fsc_frame_value(const fsc_frame *frame, const fsc_units *units);
fsc_plane fsc_frame_plane(const fsc_frame *frame, const fsc_units *units);

#endif
