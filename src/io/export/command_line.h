/* A chain as the words of one of this program's commands. */
#ifndef IO_EXPORT_COMMAND_LINE_H
#define IO_EXPORT_COMMAND_LINE_H

#include "io/files/folder.h"

#include <filterscope/chain.h>

/* The files that a command reads and writes, and how it reads them. A path that is NULL is left
 * for the user to fill in. */
typedef struct command_files {
    const char *input;
    const char *output;
    const char *further[FSC_MAX_INPUTS]; /* in the order of fsc_chain_input_name */
    bool as_stored;
    float white; /* 0 if it is not given */
} command_files;

fsc_status command_line_add(path_list *words, fsc_error *error, const char *format, ...)
    FSC_PRINTF(3, 4);
/* Adds a path so that it cannot be taken for an option. */
fsc_status command_line_add_path(path_list *words, const char *path, fsc_error *error);
/* Adds the options that a chain needs besides its stages: --load, --with and how to read images. */
fsc_status command_line_add_needs(path_list *words, const fsc_chain *chain,
                                  const command_files *files, fsc_error *error);
/* The `apply` that runs the chain, quoted for a POSIX shell, with no line end. The caller frees it.
 */
fsc_status command_line_for_apply(const fsc_chain *chain, const command_files *files, char **text,
                                  fsc_error *error);

#endif
