/* FFmpeg's headers, and what differs between its releases from 5.1 on. Functions of this module
 * that return an int give a negative AVERROR if they fail, as FFmpeg's own do. */
#ifndef IO_MODULES_VIDEO_COMMON_FFMPEG_H
#define IO_MODULES_VIDEO_COMMON_FFMPEG_H

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>

#include <stdbool.h>

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const uint8_t ffmpeg_written_byte;
#else
typedef uint8_t ffmpeg_written_byte;
#endif

/* Stops FFmpeg from printing. Each thread keeps its first complaint in place of that. */
void ffmpeg_keep_messages(void);
void ffmpeg_forget_complaint(void);
/* Whether a demuxer or muxer has reported an error on this thread since then. */
bool ffmpeg_container_complained(void);
/* That complaint, or else the code's meaning. The text lasts until this thread next uses FFmpeg. */
const char *ffmpeg_explain(int code);

/* Makes a context refuse to open any file or address by itself. */
int ffmpeg_confine(AVFormatContext *container);
/* A stream of bytes that is either read or written. NULL if memory ran out. */
AVIOContext *ffmpeg_create_io(void *data, int (*read)(void *, uint8_t *, int),
                              int (*write)(void *, ffmpeg_written_byte *, int),
                              int64_t (*seek)(void *, int64_t, int));
void ffmpeg_free_io(AVIOContext **io);

/* `threads` is 1 for a decoder that must hold no frame back. `strict` makes it fail at any damage,
 * where it would have concealed that. */
int ffmpeg_open_decoder(const AVStream *stream, int threads, bool strict, AVCodecContext **decoder);

/* Whether a codec's code means only that it has nothing more to give for now. */
static inline bool ffmpeg_is_drained(int code)
{
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF;
}

/* The nine numbers by which a player turns a stream, or NULL. */
const int32_t *ffmpeg_display_matrix(const AVStream *stream);
int ffmpeg_set_display_matrix(AVStream *stream, const int32_t *matrix);

#endif
