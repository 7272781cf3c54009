/* Whole files, in and out. Any thread may call these. Messages name the file and the cause. */
#ifndef IO_FILES_FILE_H
#define IO_FILES_FILE_H

#include "io/common/buffer.h"

#include <filterscope/error.h>

FSC_BEGIN_DECLARATIONS

/* Reads a file, a pipe or "-" (standard input) into `contents`, which it initialises and the
 * caller destroys. A zero byte follows the contents. More than `limit` bytes is FSC_ERROR_LIMIT. */
fsc_status file_read(const char *path, size_t limit, buffer *contents, fsc_error *error);

/* The same, but `check` may refuse a large file before all of it is read. It is given the first
 * FILE_FIRST_CHECKED bytes, then twice as many, and so on. */
enum { FILE_FIRST_CHECKED = 1 << 16 };
typedef fsc_status file_check(const char *name, const uint8_t *start, size_t size,
                              fsc_error *error);
fsc_status file_read_checked(const char *path, size_t limit, file_check *check, buffer *contents,
                             fsc_error *error);

/* The outcome of reading, from an errno or 0. EFBIG stands for a file past `limit`. */
fsc_status file_report_reading(const char *path, int cause, size_t limit, fsc_error *error);

/* What a message calls an input: its path, or "standard input". */
const char *file_input_name(const char *path);

/* Leaves `path` with its old contents or all the new ones, whatever happens. A file that is
 * replaced keeps its permissions, and a symbolic link is followed. "-" is standard output; it,
 * devices and pipes are written directly. A pipe closed by its reader is FSC_ERROR_CANCELLED,
 * after os_process_prepare. */
fsc_status file_write(const char *path, const void *bytes, size_t size, fsc_error *error);

/* The same, but where the name is taken it writes nothing, sets `*taken` and returns FSC_OK. */
fsc_status file_write_new(const char *path, const void *bytes, size_t size, bool *taken,
                          fsc_error *error);

/* Fails as file_write would if the folder is missing or read-only, or `path` is a folder or a
 * read-only file. It changes nothing, so a command can call it before its work. Streams pass. */
fsc_status file_check_writable(const char *path, fsc_error *error);

/* Whether a path leads to anything: a file, a folder or a device. */
bool file_exists(const char *path);
/* Whether a path is "-", a device, a pipe or a name for an open descriptor. */
bool file_is_stream(const char *path);

/* Identifies a regular file, whichever path or link leads to it. */
typedef struct file_identity {
    bool exists; /* as a regular file; if not, the rest is zero */
    uint64_t device;
    uint64_t number;
    uint64_t size;
} file_identity;

typedef enum file_role { FILE_INPUT, FILE_OUTPUT } file_role;

/* `role` says which standard stream "-" stands for. */
file_identity file_identify(const char *path, file_role role);
/* An order for sorting; 0 is the same file. */
int file_identity_compare(const file_identity *first, const file_identity *second);
/* Whether an output and an input, either of which may be "-", are one regular file. The input
 * may be NULL. */
bool file_would_replace(const char *target, const char *input);

FSC_END_DECLARATIONS
#endif
