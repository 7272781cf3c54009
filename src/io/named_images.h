/* A chain's further inputs, such as a flat field, loaded from files. Nothing here prints. Any
 * number of threads may read a set while none changes it. */
#ifndef IO_NAMED_IMAGES_H
#define IO_NAMED_IMAGES_H

#include "io/common/notes.h"

#include <filterscope/context.h>

FSC_BEGIN_DECLARATIONS

/* A zeroed set is empty. It owns its names, paths and pixels, and may be moved by assignment. */
typedef struct named_images {
    fsc_input inputs[FSC_MAX_INPUTS]; /* these two are what fsc_run_options takes */
    int count;
    char *paths[FSC_MAX_INPUTS];
} named_images;

typedef struct named_image_request {
    const char *name;
    const char *path;
    bool as_stored;
    float white; /* as for image_set_white, but an image whose type cannot hold it is left alone */
} named_image_request;

/* FSC_ERROR_CONFIG unless a chain could call a further input by this name. */
fsc_status named_images_check_name(const char *name, fsc_error *error);

/* Reads a file's first page into host memory, in place of any image of that name. A failure leaves
 * the set as it was. `found` may be NULL; it gets the notes about the file. */
fsc_status named_images_load(named_images *set, const named_image_request *request, notes *found,
                             fsc_error *error);
/* Its place in `inputs`, or -1. Letter case is ignored, as it is in a chain. */
int named_images_find(const named_images *set, const char *name);
void named_images_remove(named_images *set, int index);
void named_images_destroy(named_images *set);

/* Fills `copy`, which must be empty, with the images in the memory that `context` filters in, so
 * that its runs transfer none of them. After a failure it is empty. */
fsc_status named_images_upload(const named_images *set, fsc_context *context, named_images *copy,
                               fsc_error *error);

FSC_END_DECLARATIONS
#endif
