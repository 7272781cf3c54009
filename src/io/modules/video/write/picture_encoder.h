/* Chooses a codec for the pictures of a video, and its settings. */
#ifndef IO_MODULES_VIDEO_WRITE_PICTURE_ENCODER_H
#define IO_MODULES_VIDEO_WRITE_PICTURE_ENCODER_H

#include "io/encoders/encoding.h"
#include "io/modules/video/common/ffmpeg.h"

/* Opens one for pages like the job's. It has the unit of time, the rate and the colours of the
 * video that they came from, if there is one. */
int picture_encoder_open(const encoding *job, const AVOutputFormat *container,
                         AVCodecContext **encoder);
/* Makes `frame` one that the encoder takes, with pixels that nothing else refers to. */
int picture_encoder_prepare(const AVCodecContext *encoder, AVFrame *frame);

#endif
