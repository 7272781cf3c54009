/* How a frame of video stores colour: as luma and two colour differences, by ITU-T H.273. */
#ifndef IO_MODULES_VIDEO_COMMON_YCBCR_H
#define IO_MODULES_VIDEO_COMMON_YCBCR_H

#include "io/modules/video/common/ffmpeg.h"

#include <string.h>

typedef struct ycbcr {
    /* The share of each primary in luma. */
    float red;
    float green;
    float blue;
    /* In stored levels. */
    float black;
    float luma_span;
    float neutral;
    float chroma_span;
} ycbcr;

/* What players assume of a video that does not name its matrix. */
static inline enum AVColorSpace ycbcr_usual_matrix(int width, int height)
{
    return width >= 1280 || height > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M;
}

static inline bool ycbcr_names_matrix(const AVFrame *frame)
{
    return frame->colorspace != AVCOL_SPC_UNSPECIFIED && frame->colorspace != AVCOL_SPC_RESERVED &&
           frame->colorspace != AVCOL_SPC_RGB;
}

static inline bool ycbcr_is_full_range(const AVFrame *frame)
{
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    return frame->color_range == AVCOL_RANGE_UNSPECIFIED
               ? format->nb_components < 3 || strncmp(format->name, "yuvj", 4) == 0
               : frame->color_range == AVCOL_RANGE_JPEG;
}

/* False if the frame's matrix is of another kind. */
static inline bool ycbcr_of_frame(const AVFrame *frame, ycbcr *model)
{
    static const float red_and_blue[][2] = {
        [AVCOL_SPC_BT709] = {0.2126F, 0.0722F},   [AVCOL_SPC_FCC] = {0.3F, 0.11F},
        [AVCOL_SPC_BT470BG] = {0.299F, 0.114F},   [AVCOL_SPC_SMPTE170M] = {0.299F, 0.114F},
        [AVCOL_SPC_SMPTE240M] = {0.212F, 0.087F}, [AVCOL_SPC_BT2020_NCL] = {0.2627F, 0.0593F}};
    const size_t matrix = ycbcr_names_matrix(frame)
                              ? frame->colorspace
                              : ycbcr_usual_matrix(frame->width, frame->height);
    if (matrix >= sizeof red_and_blue / sizeof *red_and_blue || red_and_blue[matrix][0] == 0) {
        return false;
    }
    const float *shares = red_and_blue[matrix];
    const float step = (float)(1 << av_pix_fmt_desc_get(frame->format)->comp[0].depth) / 256;
    const bool full = ycbcr_is_full_range(frame);
    *model = (ycbcr){.red = shares[0],
                     .green = 1 - shares[0] - shares[1],
                     .blue = shares[1],
                     .black = full ? 0 : 16 * step,
                     .luma_span = full ? 256 * step - 1 : 219 * step,
                     .neutral = 128 * step,
                     .chroma_span = full ? 256 * step - 1 : 224 * step};
    return true;
}

/* Rounds, and saturates to 0..`most`. */
static inline int32_t ycbcr_round(float value, int32_t most)
{
    const int32_t whole = (int32_t)(value + 0.5F);
    return whole < 0 ? 0 : whole > most ? most : whole;
}

#endif
