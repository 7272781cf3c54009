/* Tells the user which files in the input folders were not taken for images. */
#ifndef CLI_BATCH_SKIPPED_H
#define CLI_BATCH_SKIPPED_H

#include "io/files/folder.h"

/* Records a file in `extensions`, which starts empty. */
fsc_status batch_skipped_add(path_list *extensions, const char *path, fsc_error *error);
/* Prints one note with a count for each extension, unless all the files are text that commonly
 * lies beside images, such as labels. It sorts the list. */
void batch_skipped_report(path_list *extensions);

#endif
