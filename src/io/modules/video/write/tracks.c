#include "io/modules/video/write/tracks.h"

typedef struct track {
    AVStream *written; /* NULL if it is left out */
    sound_converter *converter;
    int64_t last_time;
    int64_t next_time;
} track;

static int add_stream(track_set *self, const AVStream *source, track *added)
{
    AVStream *written = added->written = avformat_new_stream(self->output->container, NULL);
    if (!written) {
        return AVERROR(ENOMEM);
    }
    const int code = added->converter
                         ? avcodec_parameters_from_context(
                               written->codecpar, sound_converter_encoder(added->converter))
                         : avcodec_parameters_copy(written->codecpar, source->codecpar);
    written->codecpar->codec_tag = 0; /* each container has its own */
    written->time_base = source->time_base;
    written->disposition = source->disposition;
    return code < 0 ? code : av_dict_copy(&written->metadata, source->metadata, 0);
}

static int open_track(track_set *self, const AVStream *source, track *added, notes *remarks)
{
    const AVCodecParameters *codec = source->codecpar;
    const bool sound = codec->codec_type == AVMEDIA_TYPE_AUDIO;
    const char *name = avcodec_get_name(codec->codec_id);
    added->last_time = AV_NOPTS_VALUE;
    /* A broadcast may announce a track and never send it. */
    if (sound ? codec->sample_rate <= 0 : codec->codec_type != AVMEDIA_TYPE_SUBTITLE) {
        return 0;
    }
    if (muxer_holds(self->output, codec->codec_id)) {
        return add_stream(self, source, added);
    }
    if (sound && sound_converter_open(source, self->output, &added->converter) >= 0) {
        notes_add(remarks, "this format cannot hold %s sound, so it became %s", name,
                  avcodec_get_name(sound_converter_encoder(added->converter)->codec_id));
        return add_stream(self, source, added);
    }
    notes_add(remarks, "a track of %s (%s) is left out, as this format cannot hold it",
              sound ? "sound" : "subtitles", name);
    return 0;
}

int tracks_open(track_set *self, const file_source *source, clip_span span, muxer *output,
                notes *remarks)
{
    *self = (track_set){.output = output, .span = span, .packet = av_packet_alloc()};
    int code = self->packet ? demuxer_open(&self->packets, source) : AVERROR(ENOMEM);
    if (code < 0) {
        return code;
    }
    const AVFormatContext *container = self->packets.container;
    if (!(self->tracks = av_calloc(container->nb_streams, sizeof *self->tracks))) {
        return AVERROR(ENOMEM);
    }
    bool any = false;
    for (; code >= 0 && self->count < (int)container->nb_streams; self->count++) {
        AVStream *stream = container->streams[self->count];
        code = open_track(self, stream, &self->tracks[self->count], remarks);
        any |= self->tracks[self->count].written != NULL;
        stream->discard = self->tracks[self->count].written ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
    if (!any) {
        demuxer_close(&self->packets);
    }
    return code;
}

void tracks_close(track_set *self)
{
    for (int index = 0; index < self->count; index++) {
        sound_converter_close(self->tracks[index].converter);
    }
    av_free(self->tracks);
    av_packet_free(&self->packet);
    demuxer_close(&self->packets);
}

static int64_t in_video_unit(const track_set *self, int64_t time)
{
    const AVStream *stream = self->packets.container->streams[self->packet->stream_index];
    return av_rescale_q(time, stream->time_base, self->span.unit);
}

/* Holds the next packet that has any part in the span. A container takes times only in order. */
static int read_packet(track_set *self)
{
    AVPacket *packet = self->packet;
    while (!self->holds_packet) {
        av_packet_unref(packet);
        const int code = av_read_frame(self->packets.container, packet);
        if (code < 0) {
            return code;
        }
        track *from =
            packet->stream_index < self->count ? &self->tracks[packet->stream_index] : NULL;
        if (!from || !from->written) {
            continue;
        }
        packet->pts = packet->pts == AV_NOPTS_VALUE ? from->next_time : packet->pts;
        from->next_time = av_sat_add64(packet->pts, packet->duration);
        const bool sound = from->written->codecpar->codec_type == AVMEDIA_TYPE_AUDIO;
        const bool hidden = packet->flags & AV_PKT_FLAG_DISCARD && packet->pts > 0;
        self->holds_packet =
            !hidden &&
            (packet->pts > from->last_time || (!sound && packet->pts == from->last_time)) &&
            in_video_unit(self, from->next_time) > self->span.start &&
            in_video_unit(self, packet->pts) < self->span.end;
        from->last_time = self->holds_packet ? packet->pts : from->last_time;
    }
    return 0;
}

static int write_packet(track_set *self)
{
    AVPacket *packet = self->packet;
    const track *to = &self->tracks[packet->stream_index];
    const AVRational unit = self->packets.container->streams[packet->stream_index]->time_base;
    self->holds_packet = false;
    packet->pts = av_sat_sub64(packet->pts, av_rescale_q(self->span.zero, self->span.unit, unit));
    /* A subtitle that began before the clip would delay all of it. */
    if (to->written->codecpar->codec_type == AVMEDIA_TYPE_SUBTITLE && packet->pts < 0) {
        packet->duration = FFMAX(packet->duration + packet->pts, 0);
        packet->pts = 0;
    }
    packet->dts = packet->pts;
    return to->converter ? sound_converter_write(to->converter, packet, to->written)
                         : muxer_write(self->output, to->written, unit, packet);
}

int tracks_write_until(track_set *self, int64_t time)
{
    int code = 0;
    while (self->packets.container && code >= 0 && (code = read_packet(self)) >= 0 &&
           in_video_unit(self, self->packet->pts) <= time) {
        code = write_packet(self);
    }
    return code == AVERROR_EOF ? 0 : code;
}

int tracks_finish(track_set *self)
{
    int code = tracks_write_until(self, INT64_MAX);
    for (int index = 0; code >= 0 && index < self->count; index++) {
        const track *next = &self->tracks[index];
        code = next->converter ? sound_converter_write(next->converter, NULL, next->written) : 0;
    }
    return code;
}
