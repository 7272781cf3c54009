/* Whole files, in and out. Any thread may call these. Messages name the file and the cause. */
#ifndef IO_FILE_H
#define IO_FILE_H

#include "io/buffer.h"

#include <filterscope/error.h>

FSC_BEGIN_DECLARATIONS

/* Reads a file, a pipe or "-" (standard input) into `contents`, which it initialises and the
 * caller destroys. A zero byte follows the contents. More than `limit` bytes is FSC_ERROR_LIMIT. */
fsc_status file_read(const char *path, size_t limit, buffer *contents, fsc_error *error);

/* Leaves `path` with its old contents or all the new ones, whatever happens. A file that is
 * replaced keeps its permissions, and a symbolic link is followed. "-" is standard output; it,
 * devices and pipes are written directly. A pipe closed by its reader is FSC_ERROR_CANCELLED,
 * if SIGPIPE is ignored. */
fsc_status file_write(const char *path, const void *bytes, size_t size, fsc_error *error);

/* The same, but where the name is taken it writes nothing, sets `*taken` and returns FSC_OK. */
fsc_status file_write_new(const char *path, const void *bytes, size_t size, bool *taken,
                          fsc_error *error);

FSC_END_DECLARATIONS
#endif
