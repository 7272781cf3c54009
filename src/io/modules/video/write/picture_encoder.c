#include "io/modules/video/write/picture_encoder.h"

#include "io/modules/video/common/ycbcr.h"
#include "io/modules/video/read/input.h"

enum { BEST_QUALITY = 100 };

typedef enum codec_kind { CODEC_FFV1, CODEC_HEVC, CODEC_H264, CODEC_VP9, CODEC_KINDS } codec_kind;

/* In the order of preference. The rate factor falls in a line, from quality 0 to quality 100. */
static const struct {
    const char *name;
    const char *settings;
    double worst_factor;
    double best_factor;
} codecs[CODEC_KINDS] = {
    [CODEC_FFV1] = {"ffv1", "level=3 g=1", 0, 0},
    [CODEC_HEVC] = {"libx265", "preset=medium x265-params=log-level=none", 50, 10},
    [CODEC_H264] = {"libx264", "preset=medium", 48, 8},
    [CODEC_VP9] = {"libvpx-vp9", "b=0 cpu-used=2 row-mt=1", 60, 12},
};

static bool is_deep(const encoding *job)
{
    return fsc_format_sample(job->frame->format) != FSC_SAMPLE_U8;
}

/* Few players take H.264 of 10 bits, and HEVC's encoder gives wrong times to under three frames. */
static bool suits(codec_kind kind, const encoding *job, const AVOutputFormat *container)
{
    if (kind == CODEC_FFV1) {
        return job->options.quality == BEST_QUALITY && strcmp(container->name, "matroska") == 0;
    }
    return kind == CODEC_VP9 || (strcmp(container->name, "webm") != 0 &&
                                 (kind == CODEC_H264 || (is_deep(job) && job->page_count >= 3)));
}

static enum AVPixelFormat choose_format(codec_kind kind, const encoding *job)
{
    const fsc_frame *picture = job->frame;
    const float white = fsc_format_range(picture->format, &job->options.units).white;
    if (kind == CODEC_FFV1) {
        return !is_deep(job)   ? AV_PIX_FMT_0RGB32
               : white == 1023 ? AV_PIX_FMT_GBRP10
               : white == 4095 ? AV_PIX_FMT_GBRP12
                               : AV_PIX_FMT_GBRP16;
    }
    if (kind != CODEC_VP9 && (picture->width % 2 || picture->height % 2)) {
        return is_deep(job) ? AV_PIX_FMT_YUV444P10 : AV_PIX_FMT_YUV444P;
    }
    return is_deep(job) ? AV_PIX_FMT_YUV420P10 : AV_PIX_FMT_YUV420P;
}

static void describe_new_video(AVCodecContext *encoder)
{
    encoder->framerate = (AVRational){USUAL_FRAMES_A_SECOND, 1};
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
}

/* A matrix that the source left unsaid is said only if players would now assume another. */
static void copy_colours(const AVFrame *stored, AVCodecContext *encoder)
{
    const uint64_t not_ycbcr = AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL;
    encoder->color_primaries = stored->color_primaries;
    encoder->color_trc = stored->color_trc;
    if (av_pix_fmt_desc_get(stored->format)->flags & not_ycbcr) {
        return;
    }
    const enum AVColorSpace assumed = ycbcr_usual_matrix(stored->width, stored->height);
    encoder->color_range = ycbcr_is_full_range(stored) ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    encoder->chroma_sample_location = stored->chroma_location;
    encoder->colorspace = ycbcr_names_matrix(stored) ? stored->colorspace
                          : assumed == ycbcr_usual_matrix(encoder->width, encoder->height)
                              ? AVCOL_SPC_UNSPECIFIED
                              : assumed;
}

static void describe_source(const video_input *source, AVCodecContext *encoder)
{
    AVStream *stream = frame_reader_stream(&source->reader);
    const AVRational rate = av_guess_frame_rate(source->reader.packets.container, stream, NULL);
    encoder->time_base = stream->time_base;
    encoder->framerate = rate.num > 0 && rate.den > 0 ? rate : encoder->framerate;
    if (source->tone_mapped) {
        encoder->color_range =
            ycbcr_is_full_range(source->stored) ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    } else {
        copy_colours(source->stored, encoder);
    }
}

static void describe(codec_kind kind, const encoding *job, AVCodecContext *encoder)
{
    const image_resolution resolution = job->options.resolution;
    encoder->width = job->frame->width;
    encoder->height = job->frame->height;
    encoder->pix_fmt = choose_format(kind, job);
    encoder->thread_count = 0;
    encoder->sample_aspect_ratio =
        resolution.x > 0 ? av_d2q(resolution.y / resolution.x, 4096) : (AVRational){1, 1};
    describe_new_video(encoder);
    if (job->options.origin.input) {
        describe_source(job->options.origin.input, encoder);
    }
    if (kind == CODEC_FFV1) {
        encoder->colorspace = AVCOL_SPC_RGB;
        encoder->color_range = AVCOL_RANGE_JPEG;
    }
}

static int open_codec(codec_kind kind, const encoding *job, const AVOutputFormat *container,
                      AVCodecContext **encoder)
{
    const AVCodec *codec = avcodec_find_encoder_by_name(codecs[kind].name);
    if (!codec) {
        return AVERROR_ENCODER_NOT_FOUND;
    }
    if (!(*encoder = avcodec_alloc_context3(codec))) {
        return AVERROR(ENOMEM);
    }
    describe(kind, job, *encoder);
    (*encoder)->flags |= container->flags & AVFMT_GLOBALHEADER ? AV_CODEC_FLAG_GLOBAL_HEADER : 0;
    const double quality = job->options.quality ? job->options.quality : SAVE_VIDEO_QUALITY;
    const double fall = (codecs[kind].worst_factor - codecs[kind].best_factor) / BEST_QUALITY;
    AVDictionary *settings = NULL;
    int code = av_dict_parse_string(&settings, codecs[kind].settings, "=", " ", 0);
    if (code >= 0) {
        code = av_dict_set_int(&settings, "crf", lround(codecs[kind].worst_factor - fall * quality),
                               0);
    }
    code = code < 0 ? code : avcodec_open2(*encoder, codec, &settings);
    av_dict_free(&settings);
    if (code < 0) {
        avcodec_free_context(encoder);
    }
    return code;
}

int picture_encoder_open(const encoding *job, const AVOutputFormat *container,
                         AVCodecContext **encoder)
{
    int code = AVERROR_ENCODER_NOT_FOUND;
    for (codec_kind kind = 0; kind < CODEC_KINDS && code < 0; kind++) {
        if (suits(kind, job, container)) {
            code = open_codec(kind, job, container, encoder);
            if (kind == CODEC_FFV1) {
                return code; /* no other keeps every value */
            }
        }
    }
    if (code >= 0 && av_pix_fmt_desc_get((*encoder)->pix_fmt)->log2_chroma_w == 0) {
        notes_add(job->notes, "%dx%d has an odd side, so it is 4:4:4, which some players refuse",
                  job->frame->width, job->frame->height);
    }
    return code;
}

int picture_encoder_prepare(const AVCodecContext *encoder, AVFrame *frame)
{
    if (av_frame_is_writable(frame)) {
        return 0;
    }
    av_frame_unref(frame);
    frame->width = encoder->width;
    frame->height = encoder->height;
    frame->format = encoder->pix_fmt;
    frame->colorspace = encoder->colorspace;
    frame->color_range = encoder->color_range;
    frame->sample_aspect_ratio = encoder->sample_aspect_ratio;
    return av_frame_get_buffer(frame, 0);
}
