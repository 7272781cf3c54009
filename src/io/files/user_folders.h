/* Where the user's own files are, by the XDG rules. */
#ifndef IO_FILES_USER_FOLDERS_H
#define IO_FILES_USER_FOLDERS_H

#include <filterscope/error.h>

typedef enum user_folder { USER_FOLDER_CONFIG, USER_FOLDER_CACHE, USER_FOLDER_STATE } user_folder;

/* The path of `name` in filterscope's folder of that kind, which the caller frees. It need not
 * exist, and is NULL if the user has no home folder. */
fsc_status user_folder_path(user_folder kind, const char *name, char **path, fsc_error *error);

#endif
