/* One path that was added to the list of images, and the files that it stands for. */
#ifndef VIEWER_IMAGES_FOLDER_LIST_PART_H
#define VIEWER_IMAGES_FOLDER_LIST_PART_H

#include "io/files/folder.h"
#include "platform/files/watch.h"

enum { IMAGE_PATH_SIZE = 4096 };

/* What becomes of a path that is added. */
typedef struct list_addition {
    bool on_trial;      /* it leaves the list if none of its files can be read */
    bool brings_folder; /* once a file has been shown, its folder's images join it */
    bool replaces;      /* once an image of it has been shown, the rest of the list goes */
} list_addition;

/* A folder's images at one moment. */
typedef struct folder_listing {
    path_list files;
    os_file_stamp stamp;
} folder_listing;

typedef struct list_part {
    char *path;
    list_addition how;
    int refused; /* on trial: how many of its files, from the first on, could not be read */
    bool was_shown;
    char *folder; /* NULL for a file alone. It is "" for the current folder, left unnamed */
    folder_listing listing;
    bool has_extra; /* the listing was given a file that has vanished */
} list_part;

/* Any thread may call it. */
fsc_status folder_listing_read(const char *folder, folder_listing *listing, fsc_error *error);

/* After a failure there is nothing to destroy. */
fsc_status list_part_create(const char *path, list_addition how, list_part *part, fsc_error *error);
void list_part_destroy(list_part *part);
/* Makes a part that is one regular file stand for its folder, from the next listing on. */
void list_part_bring_folder(list_part *part);
bool list_part_same_folder(const list_part *first, const list_part *second);
bool list_part_has_changed(const list_part *part);
/* Takes over a newer listing, and keeps `shown` if the last had that. Returns whether its files
 * differ from the last one's. */
bool list_part_take(list_part *part, folder_listing *listing, const char *shown);

#endif
