/* Encodes a track of sound again, for a container that cannot hold it as it is: as Opus for WebM,
 * and otherwise as AAC. */
#ifndef IO_MODULES_VIDEO_WRITE_SOUND_CONVERTER_H
#define IO_MODULES_VIDEO_WRITE_SOUND_CONVERTER_H

#include "io/modules/video/write/muxer.h"

typedef struct sound_converter sound_converter;

/* `*result` is NULL after a failure. */
int sound_converter_open(const AVStream *source, muxer *output, sound_converter **result);
/* Takes NULL. */
void sound_converter_close(sound_converter *self);
const AVCodecContext *sound_converter_encoder(const sound_converter *self);

/* `packet` has the source's unit of time, and is NULL at the end. */
int sound_converter_write(sound_converter *self, const AVPacket *packet, const AVStream *stream);

#endif
