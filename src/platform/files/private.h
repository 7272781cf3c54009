/* Folders that no other user can change, for code that will be run. Functions return an errno
 * value, or 0. */
#ifndef PLATFORM_FILES_PRIVATE_H
#define PLATFORM_FILES_PRIVATE_H

#include <filterscope/api.h>

/* Makes a folder, and those above it, unless it exists. One that is another user's, or that others
 * can write to, is EPERM. */
int os_private_folder_make(const char *path);

/* Makes a new folder in TMPDIR, or else in /tmp. */
int os_temporary_folder_make(char **path);
/* Removes it with its files, and frees `path`. Takes NULL. */
void os_temporary_folder_remove(char *path);

/* Makes a file that does not exist yet. */
int os_file_create(const char *path, const void *bytes, size_t size);
/* Reads the first `most` bytes of a regular file, or all if it has fewer. A zero byte follows them,
 * and the caller frees them. */
int os_file_read_start(const char *path, size_t most, char **bytes, size_t *size);

#endif
