/* What a path leads to. Links are followed, and any thread may ask. */
#ifndef PLATFORM_FILES_INFO_H
#define PLATFORM_FILES_INFO_H

#include <filterscope/api.h>

#include <stdio.h>

typedef enum os_file_kind {
    OS_FILE_MISSING,
    OS_FILE_UNKNOWN, /* it cannot be looked at, as in a folder that may not be entered */
    OS_FILE_REGULAR,
    OS_FILE_FOLDER,
    OS_FILE_STREAM /* a pipe, a socket or a device */
} os_file_kind;

/* For a missing or unknown file, all but `kind` is zero. */
typedef struct os_file_info {
    os_file_kind kind;
    uint64_t device; /* this and `number` are the same for every path to one file */
    uint64_t number;
    uint64_t size;
    int64_t changed; /* when its contents or attributes last did, by os_calendar_nanoseconds */
} os_file_info;

os_file_info os_file_describe(const char *path);
/* What stdin or stdout is connected to. */
os_file_info os_stream_describe(FILE *stream);

bool os_file_is_readable(const char *path);
/* Whether it is a device of Video4Linux. */
bool os_file_is_camera(const char *path);
/* Whether anything has this name, if only a broken link. */
bool os_name_is_taken(const char *path);
/* Whether it is a name for a stream that this process has open, such as /dev/stdout. */
bool os_names_open_stream(const char *path);

#endif
