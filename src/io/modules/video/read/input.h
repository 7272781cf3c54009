/* A video file as a decoder: its frames are its pages. */
#ifndef IO_MODULES_VIDEO_READ_INPUT_H
#define IO_MODULES_VIDEO_READ_INPUT_H

#include "io/modules/video/read/frame_reader.h"
#include "io/modules/video/read/tone_map.h"

typedef struct video_input {
    frame_reader reader;
    tone_map *tones;
    /* About the page that was read last. */
    const AVFrame *stored;
    bool tone_mapped;
} video_input;

fsc_status video_input_open(decoding *job);
void video_input_close(void *state);
fsc_status video_input_decode(decoding *job);

#endif
