/* Takes a video file apart into packets. FFmpeg is given its bytes, and never its name. */
#ifndef IO_MODULES_VIDEO_COMMON_DEMUXER_H
#define IO_MODULES_VIDEO_COMMON_DEMUXER_H

#include "io/files/source.h"
#include "io/modules/video/common/ffmpeg.h"

/* A zeroed one is closed. */
typedef struct demuxer {
    const file_source *source;
    struct byte_cursor *cursor;
    AVIOContext *io;
    AVFormatContext *container;
} demuxer;

/* Starts at the first packet. It needs closing even if this fails. Several may read one source. */
int demuxer_open(demuxer *self, const file_source *source);
void demuxer_close(demuxer *self);

/* Makes the container skip every stream but this one, as far as it can. */
void demuxer_keep_only(demuxer *self, int stream);
/* Replaces `packet` with that stream's next, or fails with AVERROR_EOF. */
int demuxer_read(demuxer *self, int stream, AVPacket *packet);

#endif
