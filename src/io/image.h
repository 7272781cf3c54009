/* Reading pictures. Every function may be called from any number of threads, and none prints.
 * An error's message starts with the file's name; notes do not name it. */
#ifndef IO_IMAGE_H
#define IO_IMAGE_H

#include "io/notes.h"

#include <filterscope/context.h>

FSC_BEGIN_DECLARATIONS

typedef struct image {
    /* Host memory, top row first, no gap between rows, `opaque` set. It comes from
     * fsc_frame_create: release it with fsc_frame_destroy. It is zeroed after a failure. */
    fsc_frame frame;
    const char *format; /* such as "JPEG"; a constant */
    notes notes;
    bool borrowed; /* the pixels came from the options' `lend`, and are not to be released */
} image;

typedef struct image_options {
    bool as_stored; /* ignore the EXIF orientation and the ICC profile */
    /* If set, supplies the frame to decode into, so that a caller who reads many files can reuse
     * memory. It is in host or pinned memory, top row first, with no gap between rows. */
    fsc_status (*lend)(void *lender, int width, int height, fsc_frame *frame, fsc_error *error);
    void *lender;
} image_options;

/* The path "-" is standard input. `options` may be NULL. */
fsc_status image_load(const char *path, const image_options *options, image *result,
                      fsc_error *error);
/* `name` is for messages. */
fsc_status image_decode(const char *name, const uint8_t *bytes, size_t size,
                        const image_options *options, image *result, fsc_error *error);

/* Releases the frame, unless it is borrowed. */
void image_destroy(image *picture);

/* Whether a name ends as pictures' names do, in any letter case. It picks files from a folder;
 * the decoder is chosen by content. */
bool image_has_known_extension(const char *path);

FSC_END_DECLARATIONS
#endif
