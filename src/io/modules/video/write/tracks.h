/* Carries a video's sound and subtitles over to the file that is written, in step with its frames.
 * It reads the source by itself, so the decoder's jumps and its thread do not concern it. */
#ifndef IO_MODULES_VIDEO_WRITE_TRACKS_H
#define IO_MODULES_VIDEO_WRITE_TRACKS_H

#include "io/common/notes.h"
#include "io/modules/video/common/demuxer.h"
#include "io/modules/video/write/sound_converter.h"

/* The part of the source that is written, in the unit of its video. */
typedef struct clip_span {
    AVRational unit;
    int64_t zero;  /* the time that becomes 0 */
    int64_t start; /* INT64_MIN and INT64_MAX at the source's own ends */
    int64_t end;
} clip_span;

/* A zeroed set is empty. */
typedef struct track_set {
    muxer *output;
    clip_span span;
    demuxer packets;
    struct track *tracks; /* one for each of the source's streams */
    int count;
    AVPacket *packet;
    bool holds_packet; /* which is not yet due */
} track_set;

/* Adds streams to the output, and notes any that are converted or left out. */
int tracks_open(track_set *self, const file_source *source, clip_span span, muxer *output,
                notes *remarks);
void tracks_close(track_set *self);

/* Writes what starts before a time of the source's video. */
int tracks_write_until(track_set *self, int64_t time);
int tracks_finish(track_set *self);

#endif
