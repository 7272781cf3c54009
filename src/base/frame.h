/* The public API's frames, which become planes once they are checked. */
#ifndef FSC_BASE_FRAME_H
#define FSC_BASE_FRAME_H

#include "base/plane.h"

/* `role` names the frame in the message: "source". */
fsc_status fsc_frame_check(const fsc_frame *frame, const char *role, fsc_error *error);

fsc_plane fsc_frame_plane(const fsc_frame *frame);

#endif
