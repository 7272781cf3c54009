#include "io/modules/video/common/demuxer.h"

#include "io/decoders/video_container.h"

typedef struct byte_cursor {
    const file_source *source;
    uint64_t position;
} byte_cursor;

static int read_bytes(void *data, uint8_t *bytes, int size)
{
    byte_cursor *self = data;
    const size_t count = file_source_read(self->source, self->position, bytes, (size_t)size);
    self->position += count;
    return count > 0                             ? (int)count
           : self->position < self->source->size ? AVERROR(EIO)
                                                 : AVERROR_EOF;
}

static int64_t seek_bytes(void *data, int64_t offset, int whence)
{
    byte_cursor *self = data;
    if (whence & AVSEEK_SIZE) {
        return (int64_t)self->source->size;
    }
    if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0) {
        return AVERROR(EINVAL);
    }
    self->position = (uint64_t)offset;
    return offset;
}

int demuxer_open(demuxer *self, const file_source *source)
{
    const AVInputFormat *format =
        av_find_input_format(video_container_name(source->bytes, source->held));
    if (!format) {
        return AVERROR_DEMUXER_NOT_FOUND;
    }
    self->source = source;
    self->cursor = av_memdup(&(byte_cursor){source, 0}, sizeof(byte_cursor));
    self->io = self->cursor ? ffmpeg_create_io(self->cursor, read_bytes, NULL, seek_bytes) : NULL;
    if (!self->io) {
        return AVERROR(ENOMEM);
    }
    self->container = avformat_alloc_context();
    int code = self->container ? ffmpeg_confine(self->container) : AVERROR(ENOMEM);
    if (code >= 0) {
        self->container->pb = self->io;
        self->container->flags |= AVFMT_FLAG_CUSTOM_IO;
        code = avformat_open_input(&self->container, "", format, NULL);
    }
    return code < 0 ? code : avformat_find_stream_info(self->container, NULL);
}

void demuxer_close(demuxer *self)
{
    if (self->container && !self->container->iformat) {
        avformat_free_context(self->container);
    } else {
        avformat_close_input(&self->container);
    }
    ffmpeg_free_io(&self->io);
    av_free(self->cursor);
    *self = (demuxer){0};
}

void demuxer_keep_only(demuxer *self, int stream)
{
    for (int index = 0; index < (int)self->container->nb_streams; index++) {
        self->container->streams[index]->discard =
            index == stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
}

int demuxer_read(demuxer *self, int stream, AVPacket *packet)
{
    int code;
    do {
        av_packet_unref(packet);
        code = av_read_frame(self->container, packet);
    } while (code >= 0 && (packet->stream_index != stream || packet->size == 0));
    return code;
}
