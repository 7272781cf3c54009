/* Brings HDR video, PQ or HLG, into sRGB at the depth that it has. Light up to half the white of
 * paper stays as it is, and the rest is compressed so that 1,000 cd/m2 becomes white. */
#ifndef IO_MODULES_VIDEO_READ_TONE_MAP_H
#define IO_MODULES_VIDEO_READ_TONE_MAP_H

#include "io/decoders/decoding.h"

typedef struct tone_map tone_map;

bool tone_map_is_needed(code_points space);
/* Converts the result's frame. `*tables` starts as NULL, is kept for the next frame, and is freed
 * with free. */
fsc_status tone_map_apply(const decoding *job, code_points space, tone_map **tables);

#endif
