/* What decoding gives, and the options that it takes. image.h has the functions. */
#ifndef IO_DECODERS_DECODED_H
#define IO_DECODERS_DECODED_H

#include "io/common/notes.h"

#include <filterscope/context.h>

typedef struct image {
    /* Host memory, top row first, no gap between rows, `opaque` set. It comes from
     * fsc_frame_create: release it with fsc_frame_destroy. It is zeroed after a failure. */
    fsc_frame frame;
    const char *format; /* such as "JPEG"; a constant */
    notes notes;
    bool borrowed; /* the pixels came from the options' `provide_frame`; the caller owns them */
} image;

typedef struct image_options {
    bool as_stored; /* ignore the EXIF orientation and the ICC profile */
    /* If set, supplies the frame to decode into, so that a caller who reads many files can reuse
     * memory. It is in host or pinned memory, top row first, with no gap between rows. */
    fsc_status (*provide_frame)(void *provider, int width, int height, fsc_frame *frame,
                                fsc_error *error);
    void *provider;
} image_options;

#endif
