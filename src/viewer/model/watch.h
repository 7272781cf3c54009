/* Notices that a file has changed. It asks by name, and so sees renames, links that move and
 * network file systems, all of which inotify misses. */
#ifndef VIEWER_MODEL_WATCH_H
#define VIEWER_MODEL_WATCH_H

#include "viewer/model/system.h"

#define WATCH_SECONDS 0.15

typedef struct file_watch {
    file_stamp loaded; /* the owner sets this whenever it reads the file */
    file_stamp seen;
    int unsteady_looks;
} file_watch;

/* Call every WATCH_SECONDS. True once a changed file has stopped changing, or has gone on changing
 * for long enough that it may never stop. */
bool watch_changed(file_watch *watch, const char *path);

#endif
