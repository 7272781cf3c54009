/* A file that is read in parts, in any order, so that it need not fit in memory.
 *
 * It is not mapped: a program that rewrote the file would then crash this one. */
#ifndef IO_FILES_SOURCE_H
#define IO_FILES_SOURCE_H

#include "io/files/file.h"
#include "platform/files/input.h"

typedef struct file_source {
    const uint8_t *bytes; /* the start of the file, or all of it */
    size_t held;          /* how many those are */
    uint64_t size;
    const char *path; /* NULL unless it is a regular file */
    os_input *input;
    buffer storage;
} file_source;

/* Holds the first FILE_FIRST_CHECKED bytes of a regular file. Anything else can be read only once,
 * so it is held whole, as by file_read_checked. `path` must outlive the source. */
fsc_status file_source_open(const char *path, size_t limit, file_check *check, file_source *source,
                            fsc_error *error);
/* The bytes must outlive the source, which needs no closing. */
file_source file_source_of_bytes(const uint8_t *bytes, size_t size);
void file_source_close(file_source *source);

/* Reads the rest into memory. More than `limit` bytes is FSC_ERROR_LIMIT. */
fsc_status file_source_hold_all(file_source *source, size_t limit, fsc_error *error);
/* Returns how many bytes it read: fewer than `count` if the file ends, or cannot be read. */
size_t file_source_read(const file_source *source, uint64_t offset, void *bytes, size_t count);

/* For many small reads, mostly in order. Zero it, and set `source`. */
typedef struct file_window {
    const file_source *source;
    uint64_t start;
    size_t size;
    uint8_t bytes[1 << 13];
} file_window;

/* Both read zeros past the file's end. */
void file_window_read(file_window *window, uint64_t offset, uint8_t *bytes, size_t count);
uint8_t file_window_byte(file_window *window, uint64_t offset);

#endif
