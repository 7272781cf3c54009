/* Turns operands, folders and --files-from into files, and names each one's output. */
#ifndef CLI_BATCH_INPUTS_H
#define CLI_BATCH_INPUTS_H

#include "cli/batch/request.h"
#include "io/files/folder.h"

/* A zeroed struct is empty. */
typedef struct batch_files {
    path_list inputs;
    path_list outputs; /* one for each input */
    size_t unreadable; /* folders, which have been reported */
} batch_files;

fsc_status batch_files_add(batch_files *files, const char *input, const char *output,
                           fsc_error *error);
void batch_files_destroy(batch_files *files);

/* Adds the files of every shard to `all`, without checking whether their outputs collide. */
fsc_status batch_inputs_find(const batch_request *request, batch_files *all, fsc_error *error);

#endif
