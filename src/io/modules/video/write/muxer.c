#include "io/modules/video/write/muxer.h"

#include <libavutil/avstring.h>

static int write_bytes(void *data, ffmpeg_written_byte *bytes, int size)
{
    muxer *self = data;
    const fsc_status status =
        os_output_can_seek(self->file)
            ? os_output_write_at(self->file, self->position, bytes, (size_t)size,
                                 &self->write_failure)
            : os_output_write(self->file, bytes, (size_t)size, &self->write_failure);
    self->position += (uint64_t)size;
    return status == FSC_OK ? size : AVERROR(EIO);
}

static int64_t seek_bytes(void *data, int64_t offset, int whence)
{
    if (whence != SEEK_SET || offset < 0) {
        return AVERROR(EINVAL);
    }
    ((muxer *)data)->position = (uint64_t)offset;
    return offset;
}

int muxer_open(muxer *self, const char *format, os_output *file)
{
    const char *name = av_strcasecmp(format, "mkv") == 0 ? "matroska" : format;
    self->file = file;
    self->io =
        ffmpeg_create_io(self, NULL, write_bytes, os_output_can_seek(file) ? seek_bytes : NULL);
    const int code = self->io ? avformat_alloc_output_context2(&self->container, NULL, name, NULL)
                              : AVERROR(ENOMEM);
    if (code < 0) {
        return code;
    }
    self->container->pb = self->io;
    return ffmpeg_confine(self->container);
}

int muxer_start(muxer *self)
{
    /* An MP4's table of frames is written last, unless it comes in pieces along the way. */
    AVDictionary *settings = NULL;
    int code = os_output_can_seek(self->file)
                   ? 0
                   : av_dict_set(&settings, "movflags", "frag_keyframe+delay_moov", 0);
    code = code < 0 ? code : avformat_write_header(self->container, &settings);
    av_dict_free(&settings);
    return code;
}

void muxer_close(muxer *self)
{
    avformat_free_context(self->container);
    ffmpeg_free_io(&self->io);
}

bool muxer_holds(const muxer *self, enum AVCodecID codec)
{
    /* MP4 and QuickTime have a number for these, but FFmpeg or common players refuse them there. */
    const AVOutputFormat *format = self->container->oformat;
    const bool is_pcm = av_strstart(avcodec_get_name(codec), "pcm_", NULL);
    const bool refused = codec == AV_CODEC_ID_FLAC || codec == AV_CODEC_ID_TRUEHD ||
                         codec == AV_CODEC_ID_VORBIS || codec == AV_CODEC_ID_WMAV2 ||
                         (av_match_name(format->name, "mov") ? codec == AV_CODEC_ID_OPUS : is_pcm);
    return avformat_query_codec(format, codec, FF_COMPLIANCE_NORMAL) == 1 &&
           !(refused && av_match_name(format->name, "mp4,mov"));
}

int muxer_write(muxer *self, const AVStream *stream, AVRational unit, AVPacket *packet)
{
    av_packet_rescale_ts(packet, unit, stream->time_base);
    packet->stream_index = stream->index;
    packet->pos = -1;
    return av_interleaved_write_frame(self->container, packet);
}
