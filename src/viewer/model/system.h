/* What the viewer asks of the operating system, threads and windows aside. */
#ifndef VIEWER_MODEL_SYSTEM_H
#define VIEWER_MODEL_SYSTEM_H

#include <filterscope/error.h>

/* Seconds on a clock that never goes back. */
double system_seconds(void);

/* Tells one state of a file from another. It is zeroed for anything but a regular file. */
typedef struct file_stamp {
    uint64_t device;
    uint64_t inode;
    uint64_t size;
    int64_t changed; /* nanoseconds */
} file_stamp;

/* `path` may be NULL. */
file_stamp system_stamp(const char *path);
/* For just before a read. A file written this instant may be written again within one tick of the
 * file system's clock, so it gets a stamp that no later one equals. */
file_stamp system_stamp_for_reading(const char *path);
/* Waits out that tick if need be, which spares a second read of a file that is then left alone. */
void system_let_settle(const char *path);
bool system_same_stamp(file_stamp first, file_stamp second);

/* These take "-" for standard input. */
bool system_is_file(const char *path);
bool system_is_terminal(const char *path);

/* After this, the first SIGINT, SIGTERM or SIGHUP only makes system_interrupted true. */
void system_catch_interrupts(void);
bool system_interrupted(void);

/* With FILTERSCOPE_TRACE set, prints a line about work done. */
void system_trace(const char *format, ...) FSC_PRINTF(1, 2);

#endif
