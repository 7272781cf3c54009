/* The caller's thread converts each page's colours and queues it. A thread of this file encodes and
 * writes, while the caller decodes and filters the next. */
#include "io/modules/video/write/output.h"

#include "io/modules/video/read/input.h"
#include "io/modules/video/write/frame_queue.h"
#include "io/modules/video/write/from_rgb.h"
#include "io/modules/video/write/picture_encoder.h"
#include "io/modules/video/write/tracks.h"

#include <stdlib.h>
#include <string.h>

typedef struct frame_time {
    int64_t time;
    int64_t duration;
} frame_time;

typedef struct video_output {
    frame_queue queue;
    os_thread thread;
    bool has_thread;
    int frame_count;
    clip_span span;
    /* The thread's own while it runs, but for the encoder's settings. */
    muxer file;
    AVCodecContext *encoder;
    AVStream *stream;
    AVPacket *packet;
    track_set tracks;
    buffer in_encoder; /* a frame_time for each frame there, as encoders forget durations */
    fsc_error failure;
} video_output;

static fsc_status explain(int code, fsc_error *error)
{
    if (code == AVERROR_ENCODER_NOT_FOUND) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "this FFmpeg has no encoder for it; it needs libx264, or libvpx for WebM");
    }
    return fsc_fail(error, code == AVERROR(ENOMEM) ? FSC_ERROR_MEMORY : FSC_ERROR_IO, "%s",
                    ffmpeg_explain(code));
}

static int64_t take_duration(video_output *self, int64_t time)
{
    frame_time *frames = (frame_time *)self->in_encoder.bytes;
    const size_t count = self->in_encoder.size / sizeof *frames;
    for (size_t index = 0; index < count; index++) {
        if (frames[index].time == time) {
            const int64_t duration = frames[index].duration;
            frames[index] = frames[count - 1];
            self->in_encoder.size -= sizeof *frames;
            return duration;
        }
    }
    return 0;
}

/* `frame` is NULL at the end. */
static int encode_frame(video_output *self, const AVFrame *frame)
{
    AVPacket *packet = self->packet;
    int code = avcodec_send_frame(self->encoder, frame);
    while (code >= 0 && (code = avcodec_receive_packet(self->encoder, packet)) >= 0) {
        packet->duration = take_duration(self, packet->pts);
        code = tracks_write_until(&self->tracks, packet->pts + self->span.zero);
        code = code < 0 ? code
                        : muxer_write(&self->file, self->stream, self->encoder->time_base, packet);
    }
    return ffmpeg_is_drained(code) ? 0 : code;
}

static void encode_frames(void *data)
{
    video_output *self = data;
    int code = 0;
    for (int left = self->frame_count; left > 0 && code >= 0; left--) {
        const queued_frame *next = frame_queue_front(&self->queue);
        if (!next) {
            return;
        }
        buffer_append(&self->in_encoder, &(frame_time){next->frame->pts, next->duration},
                      sizeof(frame_time));
        ffmpeg_forget_complaint();
        code = self->in_encoder.failed ? AVERROR(ENOMEM) : encode_frame(self, next->frame);
        frame_queue_pop(&self->queue);
    }
    code = code < 0 ? code : encode_frame(self, NULL);
    code = code < 0 ? code : tracks_finish(&self->tracks);
    code = code < 0 ? code : av_write_trailer(self->file.container);
    if (code < 0) {
        explain(code, &self->failure);
    }
    frame_queue_stop(&self->queue);
}

/* A whole video keeps its times, unless they are a broadcast's clock. A part of one starts at 0. */
static clip_span span_of(const encoding *job)
{
    const frame_reader *reader = &job->options.origin.input->reader;
    const AVFormatContext *container = reader->packets.container;
    const int first = job->options.origin.number - 1;
    const int end = FFMIN(first + job->page_count, reader->index.count);
    const int64_t start = frame_index_time(&reader->index, first);
    clip_span span = {.unit = frame_reader_stream(reader)->time_base,
                      .zero = start,
                      .start = start,
                      .end = end < reader->index.count ? frame_index_time(&reader->index, end)
                                                       : INT64_MAX};
    if (first == 0) {
        const bool clocked =
            container->iformat->flags & AVFMT_TS_DISCONT && container->start_time != AV_NOPTS_VALUE;
        span.zero = clocked ? av_rescale_q(container->start_time, AV_TIME_BASE_Q, span.unit) : 0;
        span.zero = FFMIN(span.zero, start);
        span.start = INT64_MIN;
    }
    return span;
}

static int add_source(video_output *self, const encoding *job)
{
    const frame_reader *reader = &job->options.origin.input->reader;
    const int32_t *turn = ffmpeg_display_matrix(frame_reader_stream(reader));
    self->span = span_of(job);
    int code =
        av_dict_copy(&self->file.container->metadata, reader->packets.container->metadata, 0);
    if (code >= 0 && turn && job->options.as_stored) {
        code = ffmpeg_set_display_matrix(self->stream, turn);
    }
    return code < 0 ? code
                    : tracks_open(&self->tracks, reader->packets.source, self->span, &self->file,
                                  job->notes);
}

static int add_pictures(video_output *self, const encoding *job)
{
    AVFormatContext *container = self->file.container;
    const int code = picture_encoder_open(job, container->oformat, &self->encoder);
    if (code < 0) {
        return code;
    }
    AVStream *stream = self->stream = avformat_new_stream(container, NULL);
    if (!stream || avcodec_parameters_from_context(stream->codecpar, self->encoder) < 0) {
        return AVERROR(ENOMEM);
    }
    stream->time_base = self->encoder->time_base;
    stream->avg_frame_rate = self->encoder->framerate;
    stream->sample_aspect_ratio = self->encoder->sample_aspect_ratio;
    stream->disposition = AV_DISPOSITION_DEFAULT;
    if (self->encoder->codec_id == AV_CODEC_ID_HEVC && strcmp(job->format, "MKV") != 0) {
        stream->codecpar->codec_tag = MKTAG('h', 'v', 'c', '1'); /* Apple's players take no other */
    }
    return 0;
}

static fsc_status start(video_output *self, const encoding *job)
{
    ffmpeg_forget_complaint();
    self->frame_count = job->page_count;
    self->packet = av_packet_alloc();
    int code = self->packet ? muxer_open(&self->file, job->format, job->output) : AVERROR(ENOMEM);
    code = code < 0 ? code : add_pictures(self, job);
    code = code < 0 || !job->options.origin.input ? code : add_source(self, job);
    code = code < 0 ? code : muxer_start(&self->file);
    if (code < 0) {
        return explain(code, job->error);
    }
    const fsc_status status = os_thread_start(&self->thread, encode_frames, self, job->error);
    self->has_thread = status == FSC_OK;
    return status;
}

static void wait_for_thread(video_output *self)
{
    if (self->has_thread) {
        os_thread_join(&self->thread);
    }
    self->has_thread = false;
}

static frame_time time_of_page(const video_output *self, const encoding *job)
{
    const video_frame *origin = &job->options.origin;
    if (!origin->input) {
        return (frame_time){job->page - 1, 1};
    }
    const frame_index *index = &origin->input->reader.index;
    const int64_t time = frame_index_time(index, origin->number - 1);
    return (frame_time){time - self->span.zero, frame_index_time(index, origin->number) - time};
}

static fsc_status queue_page(video_output *self, const encoding *job)
{
    const AVCodecContext *encoder = self->encoder;
    if (job->frame->width != encoder->width || job->frame->height != encoder->height) {
        return fsc_fail(job->error, FSC_ERROR_CONFIG,
                        "frame %d is %dx%d, and those before it %dx%d; add resize to the chain",
                        job->page, job->frame->width, job->frame->height, encoder->width,
                        encoder->height);
    }
    queued_frame *next = frame_queue_back(&self->queue);
    if (!next || picture_encoder_prepare(encoder, next->frame) < 0 ||
        !from_rgb_convert(job, next->frame)) {
        return encoding_out_of_memory(job);
    }
    const frame_time shown = time_of_page(self, job);
    next->frame->pts = shown.time;
    next->duration = shown.duration;
    frame_queue_push(&self->queue);
    return FSC_OK;
}

fsc_status video_output_encode(encoding *job)
{
    if (!job->output) {
        return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED, "video needs a file of its own name");
    }
    const bool first = !job->state;
    video_output *self = job->state = first ? calloc(1, sizeof *self) : job->state;
    if (!self) {
        return encoding_out_of_memory(job);
    }
    fsc_status status = first ? start(self, job) : FSC_OK;
    status = self->has_thread ? queue_page(self, job) : status;
    if (status == FSC_OK && job->page < job->page_count) {
        return FSC_OK;
    }
    if (status != FSC_OK) {
        frame_queue_stop(&self->queue);
    }
    wait_for_thread(self);
    job->write_failed = self->file.write_failure.status != FSC_OK;
    const fsc_error *cause = job->write_failed ? &self->file.write_failure : &self->failure;
    return cause->status == FSC_OK ? status
                                   : fsc_fail(job->error, cause->status, "%s", cause->message);
}

void video_output_close(void *state)
{
    video_output *self = state;
    frame_queue_stop(&self->queue);
    wait_for_thread(self);
    tracks_close(&self->tracks);
    avcodec_free_context(&self->encoder);
    av_packet_free(&self->packet);
    muxer_close(&self->file);
    frame_queue_destroy(&self->queue);
    buffer_destroy(&self->in_encoder);
    free(self);
}
