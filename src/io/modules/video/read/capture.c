#include "io/modules/video/read/capture.h"

#include "io/modules/video/read/to_rgb.h"
#include "platform/library.h"

#include <libavdevice/version_major.h>

#include <stdlib.h>

typedef struct capture {
    AVFormatContext *device;
    AVCodecContext *decoder;
    AVPacket *packet;
    AVFrame *frame;
} capture;

/* libavdevice brings dozens of libraries that a file has no use for, so it is not linked. */
static const AVInputFormat *load_reader(void)
{
    void (*register_devices)(void);
    os_library_find(os_library_open("libavdevice.so." AV_STRINGIFY(LIBAVDEVICE_VERSION_MAJOR)),
                    "avdevice_register_all", &register_devices);
    if (register_devices) {
        register_devices();
    }
    return av_find_input_format("v4l2");
}

static int start(capture *self, const char *path, const AVInputFormat *reader)
{
    self->device = avformat_alloc_context();
    self->packet = av_packet_alloc();
    self->frame = av_frame_alloc();
    if (!self->device || !self->packet || !self->frame) {
        return AVERROR(ENOMEM);
    }
    self->device->flags |= AVFMT_FLAG_NONBLOCK;
    int code = ffmpeg_confine(self->device);
    code = code < 0 ? code : avformat_open_input(&self->device, path, reader, NULL);
    return code < 0 ? code
                    : ffmpeg_open_decoder(self->device->streams[0], 1, false, &self->decoder);
}

static fsc_status open_camera(const char *path, void **state, fsc_error *error)
{
    const AVInputFormat *reader = load_reader();
    if (!reader) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "FFmpeg's libavdevice did not load; install it, as with apt install "
                        "libavdevice-dev");
    }
    capture *self = *state = calloc(1, sizeof *self);
    ffmpeg_forget_complaint();
    const int code = self ? start(self, path, reader) : AVERROR(ENOMEM);
    return code < 0 ? fsc_fail(error, FSC_ERROR_IO, "%s", ffmpeg_explain(code)) : FSC_OK;
}

static void close_camera(void *state)
{
    capture *self = state;
    av_frame_free(&self->frame);
    av_packet_free(&self->packet);
    avcodec_free_context(&self->decoder);
    avformat_close_input(&self->device);
    free(self);
}

/* Cameras often send a damaged frame, above all their first. Such a one is skipped. */
static fsc_status read_camera(decoding *job)
{
    capture *self = job->state;
    ffmpeg_forget_complaint();
    const int code = av_read_frame(self->device, self->packet);
    if (code < 0 && code != AVERROR(EAGAIN)) {
        return fsc_fail(job->error, FSC_ERROR_IO, "%s", ffmpeg_explain(code));
    }
    const bool decoded = code >= 0 && self->packet->size > 0 &&
                         avcodec_send_packet(self->decoder, self->packet) >= 0 &&
                         avcodec_receive_frame(self->decoder, self->frame) >= 0;
    const fsc_status status = decoded ? to_rgb_convert(job, self->frame) : FSC_OK;
    av_frame_unref(self->frame);
    av_packet_unref(self->packet);
    return status;
}

const camera_functions capture_functions = {open_camera, close_camera, read_camera};
