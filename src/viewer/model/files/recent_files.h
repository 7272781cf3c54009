/* The files and folders that were opened last, by any of the user's viewers. */
#ifndef VIEWER_MODEL_FILES_RECENT_FILES_H
#define VIEWER_MODEL_FILES_RECENT_FILES_H

#include "io/files/folder.h"

enum { MOST_RECENT_FILES = 10 };

/* Replaces the list by the one on disk: paths from the root, the latest first. */
void recent_files_read(path_list *recent);
/* Puts a path first, there and on disk. The list is only a convenience, so nothing is said if it
 * cannot be kept. */
void recent_files_add(path_list *recent, const char *path);
fsc_status recent_files_clear(path_list *recent, fsc_error *error);

#endif
