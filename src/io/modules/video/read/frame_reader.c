#include "io/modules/video/read/frame_reader.h"

#include "io/modules/threads.h"

enum {
    MOST_KEPT_PIXELS = 32 << 20,
    /* A jump empties the decoder's threads, so it must save more frames than this. */
    LEAST_JUMP = 8
};

AVStream *frame_reader_stream(const frame_reader *self)
{
    return self->packets.container->streams[self->stream];
}

int frame_reader_open(frame_reader *self, const file_source *source)
{
    self->next = -1;
    self->packet = av_packet_alloc();
    const int code = self->packet ? demuxer_open(&self->packets, source) : AVERROR(ENOMEM);
    if (code < 0) {
        return code;
    }
    self->stream =
        av_find_best_stream(self->packets.container, AVMEDIA_TYPE_VIDEO, -1, -1, NULL, 0);
    if (self->stream < 0 || frame_reader_stream(self)->disposition & AV_DISPOSITION_ATTACHED_PIC) {
        return AVERROR_STREAM_NOT_FOUND;
    }
    demuxer_keep_only(&self->packets, self->stream);
    const AVCodecParameters *video = frame_reader_stream(self)->codecpar;
    const int64_t pixels = FFMAX((int64_t)video->width * video->height, 1);
    self->kept_count = (int)av_clip64(MOST_KEPT_PIXELS / pixels, 2, FRAME_READER_MOST_KEPT);
    for (int index = 0; index < self->kept_count; index++) {
        self->kept[index] = (kept_frame){av_frame_alloc(), 0, -1};
        if (!self->kept[index].frame) {
            return AVERROR(ENOMEM);
        }
    }
    return 0;
}

void frame_reader_close(frame_reader *self)
{
    for (int index = 0; index < self->kept_count; index++) {
        av_frame_free(&self->kept[index].frame);
    }
    avcodec_free_context(&self->decoder);
    av_packet_free(&self->packet);
    frame_index_destroy(&self->index);
    demuxer_close(&self->packets);
}

int frame_reader_count(frame_reader *self, int most)
{
    return frame_index_build(&self->index, &self->packets, self->stream, most);
}

/* Reads on until `packet` is the keyframe. Fails if the demuxer is past it. */
static int skip_to(frame_reader *self, keyframe wanted)
{
    int code;
    while ((code = demuxer_read(&self->packets, self->stream, self->packet)) >= 0) {
        const AVPacket *packet = self->packet;
        if (packet->flags & AV_PKT_FLAG_KEY &&
            (self->index.counted || packet->pts >= wanted.time)) {
            return self->index.counted || packet->pts == wanted.time ? 0 : AVERROR_INVALIDDATA;
        }
    }
    return code;
}

/* Containers seek by different times, and some only roughly. So where it lands is checked, and the
 * ways that are tried get slower and surer. */
static int find_keyframe(frame_reader *self, int number)
{
    const keyframe wanted = frame_index_keyframe(&self->index, number);
    const int64_t times[] = {wanted.time, wanted.decoded_at,
                             frame_index_keyframe(&self->index, FFMAX(number - 2, 0)).decoded_at};
    for (size_t way = 0; way < sizeof times / sizeof *times; way++) {
        if (!self->index.counted &&
            av_seek_frame(self->packets.container, self->stream, times[way],
                          AVSEEK_FLAG_BACKWARD) >= 0 &&
            skip_to(self, wanted) >= 0) {
            return 0;
        }
    }
    demuxer fresh = {0};
    int code = demuxer_open(&fresh, self->packets.source);
    if (code >= 0 && (int)fresh.container->nb_streams > self->stream) {
        demuxer_close(&self->packets);
        self->packets = fresh;
        demuxer_keep_only(&self->packets, self->stream);
        return skip_to(self, wanted);
    }
    demuxer_close(&fresh);
    return code < 0 ? code : AVERROR_INVALIDDATA;
}

/* In mid-stream a whole file may still refer to frames that were skipped, so only a decoder that
 * starts at the beginning can take every such fault for damage. */
static int start_at(frame_reader *self, int number)
{
    const bool strict = number == 0;
    int code = find_keyframe(self, number);
    if (code >= 0 && self->decoder && strict == (self->keyframe == 0)) {
        avcodec_flush_buffers(self->decoder);
    } else if (code >= 0) {
        code = ffmpeg_open_decoder(frame_reader_stream(self), module_thread_count(), strict,
                                   &self->decoder);
    }
    if (code < 0) {
        return code;
    }
    const int64_t time = frame_index_keyframe(&self->index, number).time;
    self->keyframe = number;
    self->next = strict ? 0 : frame_index_frame_at(&self->index, time);
    ffmpeg_forget_complaint();
    return avcodec_send_packet(self->decoder, self->packet);
}

static int send_packet(frame_reader *self)
{
    const int64_t start = frame_index_keyframe(&self->index, self->keyframe).time;
    int code;
    /* Frames that are shown before the keyframe depend on an earlier one. */
    do {
        code = demuxer_read(&self->packets, self->stream, self->packet);
    } while (code >= 0 && !self->index.counted && self->packet->pts < start);
    if (code == AVERROR_EOF) {
        return avcodec_send_packet(self->decoder, NULL);
    }
    return code < 0 ? code : avcodec_send_packet(self->decoder, self->packet);
}

static int receive_frame(frame_reader *self, AVFrame *frame)
{
    int code;
    while ((code = avcodec_receive_frame(self->decoder, frame)) == AVERROR(EAGAIN)) {
        if ((code = send_packet(self)) < 0) {
            return code;
        }
    }
    const bool damaged =
        code >= 0 && (frame->decode_error_flags || frame->flags & AV_FRAME_FLAG_CORRUPT);
    return damaged ? AVERROR_INVALIDDATA : code;
}

/* Adds a frame to the ring, and gives the number of the one that came. */
static int decode_next(frame_reader *self)
{
    const frame_index *index = &self->index;
    const int place = (self->newest + 1) % self->kept_count;
    kept_frame *kept = &self->kept[place];
    kept->last = -1;
    const int code = receive_frame(self, kept->frame);
    if (code < 0) {
        return code;
    }
    const int number = index->counted ? self->next : frame_index_frame_at(index, kept->frame->pts);
    self->newest = place;
    kept->first = self->next;
    kept->last = FFMAX(number, self->next);
    self->next = kept->last + 1;
    return kept->last;
}

static const AVFrame *find_kept(const frame_reader *self, int number)
{
    for (const kept_frame *kept = self->kept; kept < self->kept + self->kept_count; kept++) {
        if (kept->first <= number && number <= kept->last) {
            return kept->frame;
        }
    }
    return NULL;
}

/* Leaves the decoder past its first frame. A stream that refreshes its picture bit by bit gives
 * none for a while after a keyframe, and then an earlier one must serve. */
static int jump_before(frame_reader *self, int number)
{
    for (int key = frame_index_keyframe_before(&self->index, number);; key--) {
        int code = start_at(self, key);
        code = code < 0 ? code : decode_next(self);
        if (key == 0 || (code < 0 && code != AVERROR_EOF)) {
            return code;
        }
        if (code >= 0) {
            self->kept[self->newest].first = code;
        }
        if (code >= 0 && code <= number) {
            return code;
        }
    }
}

static bool should_jump(const frame_reader *self, int number)
{
    const frame_index *index = &self->index;
    if (self->next < 0 || number < self->next) {
        return true;
    }
    const keyframe key = frame_index_keyframe(index, frame_index_keyframe_before(index, number));
    return !index->counted && frame_index_frame_at(index, key.time) > self->next + LEAST_JUMP;
}

int frame_reader_read(frame_reader *self, int number, const AVFrame **frame)
{
    if ((*frame = find_kept(self, number))) {
        return 0;
    }
    int code = should_jump(self, number) ? jump_before(self, number) : 0;
    while (code >= 0 && self->next <= number) {
        code = decode_next(self);
    }
    kept_frame *newest = &self->kept[self->newest];
    if (code == AVERROR_EOF && self->next > 0 && newest->last == self->next - 1) {
        newest->last = self->index.count - 1;
        code = 0;
    }
    *frame = code < 0 ? NULL : find_kept(self, number);
    self->next = *frame ? self->next : -1;
    return *frame ? 0 : code < 0 ? code : AVERROR_INVALIDDATA;
}
