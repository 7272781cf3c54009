/* The choices that saving takes. save.h has the functions. */
#ifndef IO_ENCODERS_OPTIONS_H
#define IO_ENCODERS_OPTIONS_H

#include "io/common/resolution.h"
#include "io/common/video_frame.h"

#include <filterscope/samples.h>

#define SAVE_JPEG_QUALITY 95
#define SAVE_VIDEO_QUALITY 75

typedef enum save_depth {
    SAVE_DEPTH_RELEASED, /* the frame has 8 bits, and the file is RGB or RGBA even if it is grey */
    SAVE_DEPTH_FRAME,    /* the frame's own samples; grey is one channel, and opaque RGBA three */
    SAVE_DEPTH_BILEVEL   /* one bit a pixel from an 8-bit grey frame: white from 128 */
} save_depth;

typedef struct save_options {
    /* An extension with no dot, which overrides the path's. With neither, as for "-" or
     * /dev/stdout, the format is PNG. */
    const char *format;
    int quality;            /* 1 to 100; 0 gives those above, or lossless WebP */
    const char *chain_json; /* a whole config, which a PNG keeps in a text chunk; may be NULL */
    bool one_thread;        /* for a caller whose own threads already fill the cores */
    save_depth depth;
    /* The samples were read `as_stored`: FITS keeps their rows' order, OpenEXR does not
     * multiply them by alpha, and video keeps its source's rotation. */
    bool as_stored;
    /* The file keeps as much of these as its format can. They change no sample. */
    image_resolution resolution;
    fsc_units units;
    /* The page that this one was made from. A video's pages must be consecutive frames of one file,
     * which stays open until the video is finished or abandoned. */
    video_frame origin;
} save_options;

#endif
