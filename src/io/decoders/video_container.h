/* The kinds of video file that are read. Each holds all of its own data: FFmpeg also knows
 * playlists and scripts that name other files, and is never allowed to choose one of those. */
#ifndef IO_DECODERS_VIDEO_CONTAINER_H
#define IO_DECODERS_VIDEO_CONTAINER_H

#include "io/files/source.h"

/* FFmpeg's name for the container that a file starts as, or NULL. */
const char *video_container_name(const uint8_t *bytes, size_t size);
bool video_container_recognises(const uint8_t *bytes, size_t size);
/* Whether the file is shorter than its own outermost parts say. FFmpeg takes that for its end. */
bool video_container_is_cut(const file_source *source);

#endif
