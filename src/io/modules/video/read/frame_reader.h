/* Decodes any frame of a video by its number. It goes on from the last frame if that is the shorter
 * way, and otherwise from a keyframe, so a frame has the same pixels however it was reached. */
#ifndef IO_MODULES_VIDEO_READ_FRAME_READER_H
#define IO_MODULES_VIDEO_READ_FRAME_READER_H

#include "io/modules/video/read/frame_index.h"

enum { FRAME_READER_MOST_KEPT = 64 };

typedef struct kept_frame {
    AVFrame *frame;
    /* The frames that it stands for. There are several if packets gave no picture of their own, as
     * the second field of an interlaced frame does not. */
    int first;
    int last;
} kept_frame;

/* A zeroed one is closed. */
typedef struct frame_reader {
    demuxer packets;
    int stream;
    frame_index index;
    AVPacket *packet;
    AVCodecContext *decoder;
    int keyframe; /* from which decoding started */
    int next;     /* the frame that the decoder gives next; -1 if it must start again */
    /* A ring of the latest frames, for steps back and for threads that ask out of turn. */
    kept_frame kept[FRAME_READER_MOST_KEPT];
    int kept_count;
    int newest;
} frame_reader;

/* Fails with AVERROR_STREAM_NOT_FOUND if the file has no picture that moves. */
int frame_reader_open(frame_reader *self, const file_source *source);
void frame_reader_close(frame_reader *self);
AVStream *frame_reader_stream(const frame_reader *self);

/* Comes before the first frame is read. It stops after `most` frames. */
int frame_reader_count(frame_reader *self, int most);
/* Frames count from 0. `*frame` lasts until the next call. */
int frame_reader_read(frame_reader *self, int number, const AVFrame **frame);

#endif
