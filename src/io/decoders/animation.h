/* An animation as GIF and WebP store it: each frame is a rectangle that is drawn on a canvas, over
 * what the frames before it left. A page is the canvas after one frame. */
#ifndef IO_DECODERS_ANIMATION_H
#define IO_DECODERS_ANIMATION_H

#include "io/decoders/decoding.h"

/* What becomes of a frame's rectangle before the next is drawn. */
typedef enum disposal { DISPOSAL_KEEP, DISPOSAL_CLEAR, DISPOSAL_RESTORE } disposal;

typedef struct file_part {
    uint64_t offset;
    uint64_t size;
} file_part;

typedef struct animation_frame {
    file_part data;   /* its pixels; a file that is cut short may end before they do */
    uint64_t control; /* the offset of a GIF frame's control flags, or 0 */
    int left;
    int top;
    int width;
    int height;
    disposal after;
    bool blends; /* with what is under it; otherwise it replaces that */
} animation_frame;

/* A decoder's `state`. */
typedef struct animation {
    int width; /* the canvas holds all of the first frame; later ones are cut to it */
    int height;
    buffer frames;
    file_part profile;
    file_part exif;
    uint64_t end;      /* of the file's last record */
    bool unended;      /* the file lacks its end marker */
    int drawn;         /* how many frames are on the canvas */
    uint8_t *canvas;   /* RGBA8; NULL until a page past the first is read */
    uint8_t *previous; /* the canvas before the last frame, if that is to be restored */
} animation;

/* Decodes one frame's rectangle as RGBA8. */
typedef fsc_status frame_decoder(decoding *job, const animation_frame *frame, uint8_t *pixels,
                                 size_t stride);

/* Makes an empty one the job's state. NULL if memory ran out. */
animation *animation_open(decoding *job);
void animation_close(void *state);

fsc_status animation_add(decoding *job, const animation_frame *frame);
int animation_frame_count(const animation *film);
/* `number` counts from 1. */
const animation_frame *animation_frame_at(const animation *film, int number);

/* Starts the result's frame, and draws the job's page. What the first frame does not cover is
 * `background`, four bytes with an alpha of 0. */
fsc_status animation_decode(decoding *job, frame_decoder *decode, const uint8_t *background);

#endif
