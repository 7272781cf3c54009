/* The thumbnails of the images in view, and of the last that were. One thread makes them, one at a
 * time, so memory does not grow with the list. */
#ifndef VIEWER_IMAGES_FOLDER_THUMBNAIL_CACHE_H
#define VIEWER_IMAGES_FOLDER_THUMBNAIL_CACHE_H

#include "platform/files/watch.h"
#include "viewer/images/folder/image_list.h"

#include <filterscope/context.h>

enum { MOST_THUMBNAILS = 128 };

typedef struct thumbnail {
    char *path;      /* NULL for a free place */
    fsc_frame frame; /* with no pixels if none could be made */
    unsigned serial; /* no other has had it */
    unsigned last_in_view;
    os_watch watch;
    bool stale;
} thumbnail;

typedef struct thumbnail_job {
    worker_job job;
    fsc_context *context;
    bool as_stored;
    thumbnail made;
} thumbnail_job;

/* Zeroed at first, but for `wake` and the job's `as_stored`. */
typedef struct thumbnail_cache {
    thumbnail places[MOST_THUMBNAILS];
    int first; /* the images in view, up to but not including `end`; whoever draws them sets it */
    int end;
    unsigned revision; /* grows with each that is made */
    worker_wake wake;
    worker *maker;
    thumbnail_job job;
} thumbnail_cache;

/* Its place, or -1 if it is yet to be made. */
int thumbnail_cache_find(const thumbnail_cache *cache, const char *path);
/* Takes the one that has been made and, if `may_start`, starts the first that is missing. */
void thumbnail_cache_update(thumbnail_cache *cache, const image_list *list, bool may_start);
/* Looks for files in view that have changed. Call every OS_WATCH_SECONDS. */
void thumbnail_cache_watch(thumbnail_cache *cache, const image_list *list);
void thumbnail_cache_destroy(thumbnail_cache *cache);

#endif
