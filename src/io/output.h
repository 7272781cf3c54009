/* A file being written. Nothing shows under its name until output_commit, so a failure, a full
 * disk or a kill leaves the old file whole. "-", devices and pipes are written directly. */
#ifndef IO_OUTPUT_H
#define IO_OUTPUT_H

#include <filterscope/error.h>

typedef struct output output;

/* `path` must outlive the output. */
fsc_status output_open(const char *path, output **file, fsc_error *error);
/* A pipe closed by its reader is FSC_ERROR_CANCELLED, if SIGPIPE is ignored. */
fsc_status output_write(output *file, const void *bytes, size_t size, fsc_error *error);
/* With `taken` NULL it replaces what has the name. Otherwise it never does, and says so there. */
fsc_status output_commit(output *file, bool *taken, fsc_error *error);
/* Discards whatever was not committed. Takes NULL. */
void output_close(output *file);

#endif
