/* The paths of the images that can be stepped through: files that were named, and the images of
 * folders. A thread lists a folder again when it changes, however many files have come or gone. */
#ifndef VIEWER_IMAGES_FOLDER_IMAGE_LIST_H
#define VIEWER_IMAGES_FOLDER_IMAGE_LIST_H

#include "viewer/common/worker.h"
#include "viewer/images/folder/list_part.h"

enum { NO_IMAGE = -1 };

typedef struct image_list image_list;

fsc_status image_list_create(worker_wake wake, image_list **result, fsc_error *error);
void image_list_destroy(image_list *self);

int image_list_count(const image_list *self);
/* It lasts until the list changes. NULL for NO_IMAGE. */
const char *image_list_path(const image_list *self, int index);
/* Looks at `likely` first, which may be any number. NO_IMAGE if the path is not there. */
int image_list_find(const image_list *self, const char *path, int likely);
/* Grows with every change. */
unsigned image_list_revision(const image_list *self);

/* Adds a file, or a folder that has images, at the end. */
fsc_status image_list_add(image_list *self, const char *path, list_addition how, fsc_error *error);
/* The first file that is still on trial, or NO_IMAGE. */
int image_list_untried(const image_list *self);
/* A file that can be read ends its own trial, or its folder's. */
void image_list_accept(image_list *self, int index);
/* Returns whether a trial was waiting for this file. If it was the last, its part leaves the list.
 */
bool image_list_refuse(image_list *self, int index);
/* Says which image is on show. It stays in the list meanwhile, even if its file vanishes. Returns
 * the path that was added, the first time that an image of it is shown, and otherwise NULL. */
const char *image_list_note_shown(image_list *self, int index);

/* Takes a listing that the thread has finished. */
void image_list_update(image_list *self);
/* Looks for folders that have changed. Call every OS_WATCH_SECONDS. */
void image_list_watch(image_list *self);

#endif
