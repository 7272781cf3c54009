/* A file being written. Nothing shows under its name until os_output_commit, so a failure, a full
 * disk or a kill leaves the old file whole. "-", devices and pipes are written directly. */
#ifndef PLATFORM_FILES_OUTPUT_H
#define PLATFORM_FILES_OUTPUT_H

#include <filterscope/error.h>

typedef struct os_output os_output;

/* `path` must outlive the output. */
fsc_status os_output_open(const char *path, os_output **file, fsc_error *error);
/* A pipe closed by its reader is FSC_ERROR_CANCELLED, after os_process_prepare. */
fsc_status os_output_write(os_output *file, const void *bytes, size_t size, fsc_error *error);
/* Whether it is a new file, and not written directly. Only then may the next two be used. */
bool os_output_can_seek(const os_output *file);
fsc_status os_output_write_at(os_output *file, uint64_t offset, const void *bytes, size_t size,
                              fsc_error *error);
/* Reads back what was written. Returns how many bytes it read. */
size_t os_output_read_at(os_output *file, uint64_t offset, void *bytes, size_t size);
/* With `taken` NULL it replaces what has the name. Otherwise it never does, and says so there. */
fsc_status os_output_commit(os_output *file, bool *taken, fsc_error *error);
/* Discards whatever was not committed. Takes NULL. */
void os_output_close(os_output *file);

#endif
