/* A chain as text for use elsewhere. */
#ifndef IO_EXPORT_EXPORT_H
#define IO_EXPORT_EXPORT_H

#include "io/export/command_line.h"

typedef enum export_form { EXPORT_PYTHON, EXPORT_OPENCV, EXPORT_JSON, EXPORT_COMMAND } export_form;

/* Each form's name on the command line. It ends with NULL. */
extern const char *const export_form_names[];

/* `name` is any UTF-8 text, and `files` are for a command and Python. The caller frees `*text`. */
fsc_status export_chain(export_form form, const char *name, const fsc_chain *chain,
                        const command_files *files, char **text, fsc_error *error);
/* Prints that on standard output, with a line end. */
fsc_status export_print(export_form form, const char *name, const fsc_chain *chain,
                        const command_files *files, fsc_error *error);

#endif
