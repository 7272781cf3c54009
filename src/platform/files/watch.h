/* Notices that a file has changed, by polling its name. That sees renames, links that move and
 * network file systems, all of which inotify misses. Every `path` here may be NULL. */
#ifndef PLATFORM_FILES_WATCH_H
#define PLATFORM_FILES_WATCH_H

#include <stdbool.h>
#include <stdint.h>

#define OS_WATCH_SECONDS 0.15

/* Tells one state of a file from another. It is zeroed for anything but a regular file. */
typedef struct os_file_stamp {
    uint64_t device;
    uint64_t number;
    uint64_t size;
    int64_t changed; /* nanoseconds */
} os_file_stamp;

os_file_stamp os_stamp_file(const char *path);
/* Call it just before reading the file. One that was written this instant may be written again
 * within one tick of the file system's clock, so it gets a stamp that no later one equals. */
os_file_stamp os_stamp_for_reading(const char *path);
/* Sleeps through that tick if need be, so that a file which is then left alone is read only once.
 */
void os_wait_for_stable_stamp(const char *path);
/* The same two for a folder, whose stamp changes when a file comes or goes. */
os_file_stamp os_stamp_folder(const char *path);
os_file_stamp os_stamp_folder_for_listing(const char *path);
bool os_same_stamp(os_file_stamp first, os_file_stamp second);

typedef struct os_watch {
    os_file_stamp loaded; /* the owner sets this whenever it reads the file */
    os_file_stamp polled;
    int polls_while_changing;
} os_watch;

/* Call every OS_WATCH_SECONDS. True once a changed file has stopped changing, or has gone on
 * changing for long enough that it may never stop. */
bool os_watch_changed(os_watch *watch, const char *path);

#endif
