/* The part of reading a GIF that is the same for giflib and stb_image: how it is laid out. */
#ifndef IO_DECODERS_GIF_FILE_H
#define IO_DECODERS_GIF_FILE_H

#include "io/decoders/decoding.h"

/* Offsets in the file. Each is 0 if there is no such thing. */
typedef struct gif_layout {
    size_t control_flags; /* of the first frame; the lowest bit turns transparency on */
    size_t frame;         /* the first frame's descriptor */
    size_t frame_end;     /* past the empty block that ends its data, which the file may lack */
    size_t end;           /* where the walk stopped: at the end marker, if the file is sound */
    bool more_frames;
} gif_layout;

/* The file must be long enough to have its screen descriptor. */
gif_layout gif_file_walk(const decoding *job);

/* Starts the frame and decodes the first picture, through this build's library. */
fsc_status gif_file_decode_pixels(decoding *job);

#endif
