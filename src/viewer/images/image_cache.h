/* The thread that decodes for the browser, and the two images that are kept besides the one on
 * show. Images are known by their paths, as their places in the list may change. */
#ifndef VIEWER_IMAGES_IMAGE_CACHE_H
#define VIEWER_IMAGES_IMAGE_CACHE_H

#include "viewer/images/folder/image_list.h"
#include "viewer/images/loader.h"

/* A decoded file, or why it could not be decoded. */
typedef struct loaded_image {
    char path[IMAGE_PATH_SIZE]; /* empty for the sample, and for none */
    int page;                   /* the last that was asked for, even if it could not be read */
    loaded_page content;
    fsc_error error;
} loaded_image;

typedef enum load_purpose {
    LOAD_TO_SHOW,
    LOAD_AHEAD,
    LOAD_TO_TRY /* the file is opened, and nothing is decoded */
} load_purpose;

typedef struct load_job {
    worker_job job;
    page_loader reader;
    load_purpose purpose;
    loaded_image result;
} load_job;

/* Zeroed at first. */
typedef struct image_cache {
    worker *loader;
    load_job load;
    loaded_image previous; /* kept, so that stepping back is instant */
    loaded_image prefetched;
} image_cache;

void loaded_image_forget(loaded_image *entry);
void loaded_image_move(loaded_image *to, loaded_image *from);

fsc_status image_cache_open(image_cache *cache, load_options options, worker_wake wake,
                            fsc_error *error);
void image_cache_close(image_cache *cache);

/* The loader must not be busy. A NULL path is the sample. */
void image_cache_start(image_cache *cache, const char *path, int page, load_purpose purpose);
/* The previous or the prefetched image, if it is this one and its file has not changed. */
loaded_image *image_cache_find(image_cache *cache, const char *path);
/* Whether reading it ahead would be of use, and do no harm. */
bool image_cache_may_prefetch(const image_cache *cache, const char *path);

#endif
