#include "io/modules/video/common/ffmpeg.h"

#include <filterscope/frame.h>

#include <stdio.h>
#include <string.h>

#define HAS_CODED_SIDE_DATA (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100))

enum { IO_BYTES = 1 << 16, MATRIX_BYTES = 9 * sizeof(int32_t) };

static _Thread_local char complaint[160];
static _Thread_local bool container_complained;

FSC_PRINTF(3, 0)
static void keep_message(void *source, int level, const char *format, va_list values)
{
    if (level > AV_LOG_ERROR) {
        return;
    }
    container_complained |= source && *(const AVClass **)source == avformat_get_class();
    if (!complaint[0]) {
        vsnprintf(complaint, sizeof complaint, format, values);
        complaint[strcspn(complaint, "\n")] = '\0';
    }
}

void ffmpeg_keep_messages(void)
{
    av_log_set_callback(keep_message);
}

void ffmpeg_forget_complaint(void)
{
    complaint[0] = '\0';
    container_complained = false;
}

bool ffmpeg_container_complained(void)
{
    return container_complained;
}

const char *ffmpeg_explain(int code)
{
    if (!complaint[0]) {
        av_strerror(code, complaint, sizeof complaint);
    }
    return complaint;
}

static int refuse_to_open(AVFormatContext *container, AVIOContext **io, const char *name, int flags,
                          AVDictionary **options)
{
    (void)container, (void)io, (void)name, (void)flags, (void)options;
    return AVERROR(EPERM);
}

int ffmpeg_confine(AVFormatContext *container)
{
    container->io_open = refuse_to_open;
    container->protocol_whitelist = av_strdup("none");
    return container->protocol_whitelist ? 0 : AVERROR(ENOMEM);
}

AVIOContext *ffmpeg_create_io(void *data, int (*read)(void *, uint8_t *, int),
                              int (*write)(void *, ffmpeg_written_byte *, int),
                              int64_t (*seek)(void *, int64_t, int))
{
    uint8_t *storage = av_malloc(IO_BYTES);
    AVIOContext *io =
        storage ? avio_alloc_context(storage, IO_BYTES, write != NULL, data, read, write, seek)
                : NULL;
    if (!io) {
        av_free(storage);
    }
    return io;
}

void ffmpeg_free_io(AVIOContext **io)
{
    if (*io) {
        av_freep(&(*io)->buffer);
    }
    avio_context_free(io);
}

int ffmpeg_open_decoder(const AVStream *stream, int threads, bool strict, AVCodecContext **decoder)
{
    const AVCodec *codec = avcodec_find_decoder(stream->codecpar->codec_id);
    avcodec_free_context(decoder);
    if (!codec) {
        return AVERROR_DECODER_NOT_FOUND;
    }
    AVCodecContext *made = avcodec_alloc_context3(codec);
    int code = made ? avcodec_parameters_to_context(made, stream->codecpar) : AVERROR(ENOMEM);
    if (code >= 0) {
        made->pkt_timebase = stream->time_base;
        made->thread_count = threads;
        made->max_pixels = FSC_MAX_PIXELS;
        made->err_recognition = strict ? AV_EF_EXPLODE | AV_EF_CRCCHECK : 0;
        code = avcodec_open2(made, codec, NULL);
    }
    if (code < 0) {
        avcodec_free_context(&made);
    }
    *decoder = made;
    return code;
}

const int32_t *ffmpeg_display_matrix(const AVStream *stream)
{
#if HAS_CODED_SIDE_DATA
    const AVPacketSideData *side =
        av_packet_side_data_get(stream->codecpar->coded_side_data,
                                stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const void *data = side ? side->data : NULL;
    const size_t size = side ? side->size : 0;
#else
    size_t size = 0;
    const void *data = av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, &size);
#endif
    return size >= MATRIX_BYTES ? data : NULL;
}

int ffmpeg_set_display_matrix(AVStream *stream, const int32_t *matrix)
{
#if HAS_CODED_SIDE_DATA
    AVPacketSideData *side = av_packet_side_data_new(&stream->codecpar->coded_side_data,
                                                     &stream->codecpar->nb_coded_side_data,
                                                     AV_PKT_DATA_DISPLAYMATRIX, MATRIX_BYTES, 0);
    void *data = side ? side->data : NULL;
#else
    void *data = av_stream_new_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, MATRIX_BYTES);
#endif
    if (!data) {
        return AVERROR(ENOMEM);
    }
    memcpy(data, matrix, MATRIX_BYTES);
    return 0;
}
