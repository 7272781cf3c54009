/* Puts packets together as a file. FFmpeg writes through an os_output, and is never given a name.
 */
#ifndef IO_MODULES_VIDEO_WRITE_MUXER_H
#define IO_MODULES_VIDEO_WRITE_MUXER_H

#include "io/modules/video/common/ffmpeg.h"
#include "platform/files/output.h"

/* A zeroed one is closed. An open one must not be moved. */
typedef struct muxer {
    os_output *file;
    uint64_t position;
    AVIOContext *io;
    AVFormatContext *container;
    fsc_error write_failure;
} muxer;

/* `format` is an encoder's, such as "MP4". */
int muxer_open(muxer *self, const char *format, os_output *file);
/* Comes once the container has all its streams. */
int muxer_start(muxer *self);
void muxer_close(muxer *self);

/* Whether packets of a codec may be copied into it. */
bool muxer_holds(const muxer *self, enum AVCodecID codec);
/* Takes the packet, whose times are in `unit`. */
int muxer_write(muxer *self, const AVStream *stream, AVRational unit, AVPacket *packet);

#endif
