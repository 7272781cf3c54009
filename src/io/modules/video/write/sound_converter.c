#include "io/modules/video/write/sound_converter.h"

#include <libavutil/audio_fifo.h>
#include <libswresample/swresample.h>

#include <string.h>

enum { SAMPLE_RATE = 48000, BITS_A_SECOND_A_CHANNEL = 96000 };

struct sound_converter {
    muxer *output;
    AVCodecContext *decoder;
    AVCodecContext *encoder;
    SwrContext *resampler;
    AVAudioFifo *waiting; /* the encoder takes a fixed number of samples at a time */
    AVFrame *decoded;
    AVFrame *resampled;
    AVPacket *packet;
    int64_t next_time; /* of the first sample that waits */
};

static int open_encoder(sound_converter *self, int channels)
{
    static const AVChannelLayout layouts[] = {AV_CHANNEL_LAYOUT_MONO, AV_CHANNEL_LAYOUT_STEREO,
                                              AV_CHANNEL_LAYOUT_5POINT1_BACK};
    const bool opus = strcmp(self->output->container->oformat->name, "webm") == 0;
    const AVCodec *codec = avcodec_find_encoder_by_name(opus ? "libopus" : "aac");
    if (!codec) {
        return AVERROR_ENCODER_NOT_FOUND;
    }
    AVCodecContext *encoder = self->encoder = avcodec_alloc_context3(codec);
    if (!encoder) {
        return AVERROR(ENOMEM);
    }
    encoder->ch_layout = layouts[channels == 1 ? 0 : channels < 6 ? 1 : 2];
    encoder->sample_fmt = opus ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
    encoder->sample_rate = SAMPLE_RATE;
    encoder->time_base = (AVRational){1, SAMPLE_RATE};
    encoder->bit_rate = BITS_A_SECOND_A_CHANNEL * encoder->ch_layout.nb_channels;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    self->waiting = av_audio_fifo_alloc(encoder->sample_fmt, encoder->ch_layout.nb_channels, 1);
    return self->waiting ? avcodec_open2(encoder, codec, NULL) : AVERROR(ENOMEM);
}

int sound_converter_open(const AVStream *source, muxer *output, sound_converter **result)
{
    sound_converter *self = *result = av_malloc(sizeof *self);
    if (!self) {
        return AVERROR(ENOMEM);
    }
    *self = (sound_converter){.output = output,
                              .resampler = swr_alloc(),
                              .decoded = av_frame_alloc(),
                              .resampled = av_frame_alloc(),
                              .packet = av_packet_alloc(),
                              .next_time = AV_NOPTS_VALUE};
    int code = self->resampler && self->decoded && self->resampled && self->packet
                   ? ffmpeg_open_decoder(source, 1, false, &self->decoder)
                   : AVERROR(ENOMEM);
    code = code < 0 ? code : open_encoder(self, source->codecpar->ch_layout.nb_channels);
    if (code < 0) {
        sound_converter_close(self);
        *result = NULL;
    }
    return code;
}

void sound_converter_close(sound_converter *self)
{
    if (!self) {
        return;
    }
    avcodec_free_context(&self->decoder);
    avcodec_free_context(&self->encoder);
    swr_free(&self->resampler);
    av_audio_fifo_free(self->waiting);
    av_frame_free(&self->decoded);
    av_frame_free(&self->resampled);
    av_packet_free(&self->packet);
    av_free(self);
}

const AVCodecContext *sound_converter_encoder(const sound_converter *self)
{
    return self->encoder;
}

/* An empty frame in the encoder's format. */
static AVFrame *start_frame(const sound_converter *self)
{
    av_frame_unref(self->resampled);
    self->resampled->ch_layout = self->encoder->ch_layout;
    self->resampled->format = self->encoder->sample_fmt;
    self->resampled->sample_rate = SAMPLE_RATE;
    return self->resampled;
}

/* `decoded` is NULL at the end. */
static int resample(sound_converter *self, AVFrame *decoded)
{
    if (decoded && decoded->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC) {
        av_channel_layout_default(&decoded->ch_layout, decoded->ch_layout.nb_channels);
    }
    if (decoded && self->next_time == AV_NOPTS_VALUE) {
        const int64_t time = decoded->pts == AV_NOPTS_VALUE ? 0 : decoded->pts;
        self->next_time = av_rescale_q(time, self->decoder->pkt_timebase, self->encoder->time_base);
    }
    AVFrame *frame = start_frame(self);
    int code = swr_convert_frame(self->resampler, frame, decoded);
    if (code == AVERROR_INPUT_CHANGED) {
        swr_close(self->resampler);
        code = swr_convert_frame(self->resampler, frame, decoded);
    }
    return code < 0 ? code
                    : av_audio_fifo_write(self->waiting, (void **)frame->data, frame->nb_samples);
}

static int encode(sound_converter *self, const AVFrame *frame, const AVStream *stream)
{
    int code = avcodec_send_frame(self->encoder, frame);
    while (code >= 0 && (code = avcodec_receive_packet(self->encoder, self->packet)) >= 0) {
        code = muxer_write(self->output, stream, self->encoder->time_base, self->packet);
    }
    return ffmpeg_is_drained(code) ? 0 : code;
}

static int encode_waiting(sound_converter *self, int least, const AVStream *stream)
{
    int code = 0;
    while (code >= 0 && av_audio_fifo_size(self->waiting) >= least) {
        AVFrame *frame = start_frame(self);
        frame->nb_samples = FFMIN(av_audio_fifo_size(self->waiting), self->encoder->frame_size);
        frame->pts = self->next_time;
        self->next_time += frame->nb_samples;
        if ((code = av_frame_get_buffer(frame, 0)) >= 0) {
            av_audio_fifo_read(self->waiting, (void **)frame->data, frame->nb_samples);
            code = encode(self, frame, stream);
        }
    }
    return code;
}

int sound_converter_write(sound_converter *self, const AVPacket *packet, const AVStream *stream)
{
    int code = avcodec_send_packet(self->decoder, packet);
    /* A recording that starts in mid-stream may start inside a packet. */
    if (code == AVERROR_INVALIDDATA && self->next_time == AV_NOPTS_VALUE) {
        return 0;
    }
    while (code >= 0 && (code = avcodec_receive_frame(self->decoder, self->decoded)) >= 0) {
        code = resample(self, self->decoded);
        code = code < 0 ? code : encode_waiting(self, self->encoder->frame_size, stream);
    }
    if (packet || !ffmpeg_is_drained(code) || !swr_is_initialized(self->resampler)) {
        return ffmpeg_is_drained(code) ? 0 : code;
    }
    code = resample(self, NULL);
    code = code < 0 ? code : encode_waiting(self, 1, stream);
    return code < 0 ? code : encode(self, NULL, stream);
}
