/* Every frame's time, and the keyframes from which decoding can start. A container's own count and
 * rate are often missing or wrong, so the packets are read once, without being decoded. */
#ifndef IO_MODULES_VIDEO_READ_FRAME_INDEX_H
#define IO_MODULES_VIDEO_READ_FRAME_INDEX_H

#include "io/modules/video/common/demuxer.h"

/* Times are in the stream's own unit. */
typedef struct keyframe {
    int64_t time;
    int64_t decoded_at;
} keyframe;

/* A zeroed one is empty. */
typedef struct frame_index {
    int count;
    buffer times; /* in the order of showing, and then when the last frame ends */
    buffer keyframes;
    /* The packets do not say when they are shown, as in AVI with B-frames, or their clock starts
     * again. So `times` are made from the rate, there is one keyframe, and a frame is known by
     * counting from the first. */
    bool counted;
    bool cut; /* the last packet is not whole */
} frame_index;

/* Reads on from the demuxer's first packet, until the end or `most` frames. */
int frame_index_build(frame_index *self, demuxer *packets, int stream, int most);
void frame_index_destroy(frame_index *self);

/* Frames count from 0 here. That of `count` is the video's end. */
int64_t frame_index_time(const frame_index *self, int frame);
/* The first frame that is shown at or after a time, or `count`. */
int frame_index_frame_at(const frame_index *self, int64_t time);
/* The number of the last keyframe that is not after a frame. */
int frame_index_keyframe_before(const frame_index *self, int frame);
keyframe frame_index_keyframe(const frame_index *self, int number);

#endif
