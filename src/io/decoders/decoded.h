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

/* A JPEG file that any decoder reads alike: baseline, grey or YCbCr at 4:4:4, 4:2:2, 4:4:0 or
 * 4:2:0, in one scan with every block there, and with no profile to convert from. */
typedef struct plain_jpeg {
    const uint8_t *bytes;
    size_t size;
    int orientation; /* EXIF's 1 to 8 */
} plain_jpeg;

typedef struct image_options {
    bool as_stored; /* ignore the orientation and the colour profile, and keep the stored values */
    /* If set, supplies the frame to decode into, so that a caller who reads many files can reuse
     * memory. It is in host or pinned memory, top row first, with no gap between rows. The image
     * may end in a narrower format in those pixels, or in a frame of its own. */
    fsc_status (*provide_frame)(void *provider, int width, int height, fsc_format format,
                                fsc_frame *frame, fsc_error *error);
    /* If set as well, is offered each such file, with the frame that was provided for it. It fills
     * that frame with the upright picture, or gives another of its own, in any format and memory.
     * FSC_ERROR_UNSUPPORTED leaves the file to the usual decoder. */
    fsc_status (*decode_jpeg)(void *provider, const plain_jpeg *file, fsc_frame *frame,
                              fsc_error *error);
    void *provider;
    bool first_page_only; /* so a video need not be read through, and its count may be too low */
} image_options;

#endif
