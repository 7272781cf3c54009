/* Small texts in the user's state folder, which one start of the viewer leaves for the next. They
 * are only a convenience, so nothing is said if they cannot be read or kept. */
#ifndef VIEWER_MODEL_FILES_STATE_FILE_H
#define VIEWER_MODEL_FILES_STATE_FILE_H

#include <filterscope/error.h>

#include <stddef.h>

/* The caller frees it. NULL if there is none. */
char *state_file_read(const char *name);
void state_file_write(const char *name, const void *text, size_t size);
fsc_status state_file_remove(const char *name, fsc_error *error);

/* For one that holds a number. It is 0 if there is none. */
int state_file_read_number(const char *name);
void state_file_write_number(const char *name, int number);

#endif
