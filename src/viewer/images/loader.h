/* Reads pages of files as pictures. It keeps one file of several pages open, so that turning a page
 * decodes only that page. One thread at a time may use it. */
#ifndef VIEWER_IMAGES_LOADER_H
#define VIEWER_IMAGES_LOADER_H

#include "io/image.h"
#include "platform/files/watch.h"
#include "viewer/images/picture.h"

typedef struct load_options {
    bool as_stored;
    float white;            /* above 0, it makes the nominal range 0 to this */
    bool white_is_optional; /* an image whose type cannot hold it is left alone */
} load_options;

/* Zeroed at first, but for its options. */
typedef struct page_loader {
    load_options options;
    fsc_context *context; /* measures deep pictures; made for the first */
    image_file *stack;
    char *stack_path;
    os_file_stamp stack_stamp;
} page_loader;

typedef struct page_request {
    const char *path; /* NULL for the sample */
    int page;         /* from 1; past the end is the last */
    bool prefetch;    /* it may never be shown, so the file that is open stays open */
} page_request;

typedef struct loaded_page {
    os_file_stamp stamp;
    picture *decoded; /* NULL after a failure */
    notes notes;
} loaded_page;

fsc_status loader_read(page_loader *self, const page_request *request, loaded_page *result,
                       fsc_error *error);
void loader_close(page_loader *self);

#endif
