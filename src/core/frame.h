/* Frames as the library checks and walks them. */
#ifndef FSC_CORE_FRAME_H
#define FSC_CORE_FRAME_H

#include <filterscope/frame.h>

#include "core/pass.h"

/* `role` names the frame in the message: "source". */
fsc_status fsc_frame_check(const fsc_frame *frame, const char *role, fsc_error *error);

/* Bytes from the first pixel in memory to the end of the last. */
size_t fsc_frame_span(const fsc_frame *frame);
bool fsc_frames_overlap(const fsc_frame *first, const fsc_frame *second);

fsc_plane fsc_frame_plane(const fsc_frame *frame);

#endif
