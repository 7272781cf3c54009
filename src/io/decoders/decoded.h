/* What decoding gives, and the options that it takes. image.h has the functions. */
#ifndef IO_DECODERS_DECODED_H
#define IO_DECODERS_DECODED_H

#include "io/common/notes.h"
#include "io/common/resolution.h"
#include "io/common/video_frame.h"

#include <filterscope/context.h>

typedef struct image {
    /* Grey or RGBA, at the file's own depth. Host memory, top row first, no gap between rows,
     * `opaque` set. Release it with fsc_frame_destroy. It is zeroed after a failure. */
    fsc_frame frame;
    fsc_units units; /* its range is zeroed if it is the usual one */
    image_resolution resolution;
    int page; /* from 1 */
    int page_count;
    video_frame video;
    const char *format; /* such as "JPEG"; a constant */
    notes notes;
    bool borrowed; /* the pixels came from the options' `provide_frame`; the caller owns them */
} image;

typedef struct image_options {
    bool as_stored; /* ignore the orientation and the colour profile, and keep the stored values */
    /* If set, supplies the frame to decode into, so that a caller who reads many files can reuse
     * memory. It is in host or pinned memory, top row first, with no gap between rows. The image
     * may end in a narrower format in those pixels, or in a frame of its own. */
    fsc_status (*provide_frame)(void *provider, int width, int height, fsc_format format,
                                fsc_frame *frame, fsc_error *error);
    void *provider;
    bool first_page_only; /* so a video need not be read through, and its count may be too low */
} image_options;

#endif
