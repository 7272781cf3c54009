/* Which of the listed images is on show. A thread decodes the page that is wanted, and then the
 * next image. */
#ifndef VIEWER_IMAGES_BROWSER_H
#define VIEWER_IMAGES_BROWSER_H

#include "viewer/common/messages.h"
#include "viewer/common/worker.h"
#include "viewer/images/folder/thumbnail_cache.h"
#include "viewer/images/loader.h"

typedef struct image_browser image_browser;

fsc_status browser_create(load_options options, worker_wake wake, notice_set *notices,
                          image_browser **result, fsc_error *error);
void browser_destroy(image_browser *self);

/* Adds files, and folders' images, to the list, and goes to the first of them. A file that comes
 * alone brings its folder's others. Once an image is on show, a file that cannot be read is
 * refused, and leaves the list again. */
fsc_status browser_open(image_browser *self, const char *const *paths, int count, fsc_error *error);
/* The same, but the rest of the list goes as soon as the new image is on show. */
fsc_status browser_open_instead(image_browser *self, const char *path, fsc_error *error);
/* Gives, once, the path that was opened last and is now on show, or NULL. The caller frees it. */
char *browser_take_opened(image_browser *self);
/* Waits for the first image that can be read, and fails if none can. With an empty list that is
 * the sample. */
fsc_status browser_wait(image_browser *self, fsc_error *error);
/* Goes to the next (1) or previous (-1) image that can be read, round the ends. */
void browser_step(image_browser *self, int direction);
/* Goes to an image by its place in the list. */
void browser_go_to(image_browser *self, int index);
/* Goes to a page of the image on show, from 1. */
void browser_go_to_page(image_browser *self, int page);
int browser_wanted_page(const image_browser *self);

/* Takes what the thread has finished, and gives it more to do. */
void browser_update(image_browser *self);
/* Follows the files that have changed, come or gone. Call every OS_WATCH_SECONDS. */
void browser_watch(image_browser *self);

picture *browser_picture(const image_browser *self);
/* That picture's file; NULL for the sample. */
const char *browser_path(const image_browser *self);
/* Whether the picture is not yet the one that is wanted. */
bool browser_loading(const image_browser *self);
/* From 0; -1 for the sample. */
int browser_position(const image_browser *self);
int browser_count(const image_browser *self);
const image_list *browser_list(const image_browser *self);
thumbnail_cache *browser_thumbnails(image_browser *self);
/* Changes with the list and the thumbnails. */
unsigned browser_revision(const image_browser *self);

#endif
