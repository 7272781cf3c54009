#include "io/modules/video/read/frame_index.h"

#include "io/common/video_frame.h"

#include <stdlib.h>
#include <string.h>

/* Beyond this, a difference of two times could overflow. It also rules out AV_NOPTS_VALUE. */
static const int64_t GREATEST_TIME = INT64_MAX / 4;

static int64_t *times_of(const frame_index *self)
{
    return (int64_t *)self->times.bytes;
}

static int keyframe_count(const frame_index *self)
{
    return (int)(self->keyframes.size / sizeof(keyframe));
}

keyframe frame_index_keyframe(const frame_index *self, int number)
{
    return ((const keyframe *)self->keyframes.bytes)[number];
}

int64_t frame_index_time(const frame_index *self, int frame)
{
    return times_of(self)[frame];
}

int frame_index_frame_at(const frame_index *self, int64_t time)
{
    int low = 0;
    for (int high = self->count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (times_of(self)[middle] < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int frame_index_keyframe_before(const frame_index *self, int frame)
{
    int low = 0;
    for (int high = keyframe_count(self) - 1; low < high;) {
        const int middle = high - (high - low) / 2;
        if (frame_index_keyframe(self, middle).time <= times_of(self)[frame]) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

static bool is_time(int64_t time)
{
    return time > -GREATEST_TIME && time < GREATEST_TIME;
}

/* A recording that starts in mid-stream has packets that depend on frames before it. */
static bool is_decodable(const frame_index *self, const AVPacket *packet)
{
    return keyframe_count(self) > 0 &&
           (self->counted || packet->pts >= frame_index_keyframe(self, 0).time);
}

static void add_packet(frame_index *self, const AVPacket *packet)
{
    const int keys = keyframe_count(self);
    const bool key = packet->flags & AV_PKT_FLAG_KEY;
    /* Matroska has no times below 0, so frames that are shown before the first have none. */
    if (self->count == 1 && !self->counted && !is_time(packet->pts) && !is_time(packet->dts)) {
        return;
    }
    self->counted |= (keys > 0 || key) && !is_time(packet->pts);
    self->counted |= keys > 0 && key && packet->pts <= frame_index_keyframe(self, keys - 1).time;
    if (key && (keys == 0 || !self->counted)) {
        const keyframe next = {packet->pts, is_time(packet->dts) ? packet->dts : packet->pts};
        buffer_append(&self->keyframes, &next, sizeof next);
    }
    /* An edit list hides frames that others may still depend on. */
    if (is_decodable(self, packet) && !(packet->flags & AV_PKT_FLAG_DISCARD)) {
        buffer_append(&self->times, &packet->pts, sizeof packet->pts);
        self->count++;
    }
}

static int by_time(const void *first, const void *second)
{
    const int64_t left = *(const int64_t *)first;
    const int64_t right = *(const int64_t *)second;
    return (left > right) - (left < right);
}

static void make_times_from_rate(frame_index *self, AVFormatContext *container, AVStream *stream)
{
    AVRational rate = av_guess_frame_rate(container, stream, NULL);
    rate = rate.num > 0 && rate.den > 0 ? rate : (AVRational){USUAL_FRAMES_A_SECOND, 1};
    const int64_t start = is_time(stream->start_time) ? stream->start_time : 0;
    for (int frame = 0; frame <= self->count; frame++) {
        const int64_t time = av_rescale_q(frame, av_inv_q(rate), stream->time_base);
        times_of(self)[frame] = start + FFMAX(FFMIN(time, GREATEST_TIME), frame);
    }
    self->keyframes.size = sizeof(keyframe);
}

static void put_in_order(frame_index *self, int64_t last_duration)
{
    int64_t *times = times_of(self);
    const int last = self->count - 1;
    qsort(times, (size_t)self->count, sizeof *times, by_time);
    for (int frame = 0; frame < last; frame++) {
        self->counted |= times[frame] == times[frame + 1];
    }
    if (self->counted) {
        return;
    }
    if (last_duration <= 0 || !is_time(last_duration)) {
        last_duration = last > 0 ? times[last] - times[last - 1] : 1;
    }
    times[last + 1] = times[last] + last_duration;
}

/* The length that MP4 states is exact, where its last packet's duration is FFmpeg's guess. */
static int64_t stated_end(const AVFormatContext *container, const AVStream *stream)
{
    const bool stated = container->duration_estimation_method == AVFMT_DURATION_FROM_STREAM &&
                        is_time(stream->start_time) && is_time(stream->duration);
    return stated ? stream->start_time + stream->duration : INT64_MIN;
}

/* FFmpeg drops a Y4M frame that is not whole, and says nothing. */
static bool ends_inside_frame(const demuxer *packets, int64_t last_end)
{
    return strcmp(packets->container->iformat->name, "yuv4mpegpipe") == 0 &&
           last_end < (int64_t)packets->source->size;
}

int frame_index_build(frame_index *self, demuxer *packets, int stream, int most)
{
    AVPacket *packet = av_packet_alloc();
    int code = packet ? 0 : AVERROR(ENOMEM);
    int64_t latest = INT64_MIN;
    int64_t latest_duration = 0;
    int64_t last_end = 0;
    ffmpeg_forget_complaint();
    while (code >= 0 && self->count < most && (code = demuxer_read(packets, stream, packet)) >= 0) {
        add_packet(self, packet);
        if (packet->pts > latest && !(packet->flags & AV_PKT_FLAG_DISCARD)) {
            latest = packet->pts;
            latest_duration = packet->duration;
        }
        self->cut = packet->flags & AV_PKT_FLAG_CORRUPT;
        last_end = packet->pos + packet->size;
    }
    av_packet_free(&packet);
    self->cut = code == AVERROR_EOF && (self->cut || ends_inside_frame(packets, last_end));
    if (code < 0 && code != AVERROR_EOF) {
        return code;
    }
    /* Matroska's demuxer goes on after damage, without the frames that were there. */
    if (ffmpeg_container_complained()) {
        return AVERROR_INVALIDDATA;
    }
    if (!buffer_reserve(&self->times, sizeof(int64_t)) || self->times.failed ||
        self->keyframes.failed) {
        return AVERROR(ENOMEM);
    }
    AVStream *video = packets->container->streams[stream];
    const int64_t end = stated_end(packets->container, video);
    if (self->count > 0) {
        put_in_order(self, is_time(latest) && end > latest ? end - latest : latest_duration);
    }
    if (self->counted) {
        make_times_from_rate(self, packets->container, video);
    }
    return 0;
}

void frame_index_destroy(frame_index *self)
{
    buffer_destroy(&self->times);
    buffer_destroy(&self->keyframes);
}
