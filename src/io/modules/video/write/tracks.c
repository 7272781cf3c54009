#include "io/modules/video/write/tracks.h"

static const double LEAST_RESTART_SECONDS = 0.2;

typedef struct track {
    AVStream *written; /* NULL if it is left out */
    sound_converter *converter;
    int64_t last_time;
    int64_t next_time;
    int64_t shift; /* added to its times since its clock last started again */
} track;

static bool is_subtitles(const track *self)
{
    return self->written->codecpar->codec_type == AVMEDIA_TYPE_SUBTITLE;
}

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

/* Recordings that were joined end to end each have a clock of their own. The frames of such a file
 * are timed as one run, so its sound must be too. */
static void keep_time_running(const track_set *self, track *from)
{
    AVPacket *packet = self->packet;
    const AVFormatContext *container = self->packets.container;
    const AVRational unit = container->streams[packet->stream_index]->time_base;
    packet->pts =
        packet->pts == AV_NOPTS_VALUE ? from->next_time : av_sat_add64(packet->pts, from->shift);
    const int64_t behind = av_sat_sub64(from->next_time, packet->pts);
    if (container->iformat->flags & AVFMT_TS_DISCONT && from->next_time != 0 &&
        (double)behind * av_q2d(unit) > LEAST_RESTART_SECONDS) {
        from->shift = av_sat_add64(from->shift, behind);
        packet->pts = from->next_time;
    }
    from->next_time = av_sat_add64(packet->pts, packet->duration);
}

/* A container takes a track's times only in order. */
static bool is_wanted(const track_set *self, const track *from)
{
    const AVPacket *packet = self->packet;
    const bool in_order =
        packet->pts > from->last_time || (is_subtitles(from) && packet->pts == from->last_time);
    const bool hidden = packet->flags & AV_PKT_FLAG_DISCARD && packet->pts > 0;
    return in_order && !hidden && in_video_unit(self, from->next_time) > self->span.start &&
           in_video_unit(self, packet->pts) < self->span.end;
}

/* Holds the next packet that has any part in the span. */
static int read_packet(track_set *self)
{
    AVPacket *packet = self->packet;
    while (!self->holds_packet) {
        av_packet_unref(packet);
        const int code = av_read_frame(self->packets.container, packet);
        if (code < 0) {
            return code;
        }
        if (packet->stream_index < self->count && self->tracks[packet->stream_index].written) {
            track *from = &self->tracks[packet->stream_index];
            keep_time_running(self, from);
            self->holds_packet = is_wanted(self, from);
            from->last_time = self->holds_packet ? packet->pts : from->last_time;
        }
    }
    return 0;
}

/* A subtitle that began before a clip would delay all of it, and one that ends later prolong it. */
static void trim_to_span(const track_set *self, AVRational unit)
{
    AVPacket *packet = self->packet;
    int64_t end = av_sat_add64(packet->pts, packet->duration);
    if (self->span.start != INT64_MIN) {
        packet->pts = FFMAX(packet->pts, av_rescale_q(self->span.start, self->span.unit, unit));
    }
    if (self->span.end != INT64_MAX) {
        end = FFMIN(end, av_rescale_q(self->span.end, self->span.unit, unit));
    }
    packet->duration = av_sat_sub64(end, packet->pts);
}

static int write_packet(track_set *self)
{
    AVPacket *packet = self->packet;
    const track *to = &self->tracks[packet->stream_index];
    const AVRational unit = self->packets.container->streams[packet->stream_index]->time_base;
    self->holds_packet = false;
    if (is_subtitles(to)) {
        trim_to_span(self, unit);
    }
    packet->pts = av_sat_sub64(packet->pts, av_rescale_q(self->span.zero, self->span.unit, unit));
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
