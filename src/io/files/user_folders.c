#include "io/files/user_folders.h"

#include <stdlib.h>

#include "platform/files/path.h"

fsc_status user_folder_path(user_folder kind, const char *name, char **path, fsc_error *error)
{
    static const struct {
        const char *variable;
        const char *usual; /* in the home folder */
    } roots[] = {[USER_FOLDER_CONFIG] = {"XDG_CONFIG_HOME", ".config/"},
                 [USER_FOLDER_CACHE] = {"XDG_CACHE_HOME", ".cache/"},
                 [USER_FOLDER_STATE] = {"XDG_STATE_HOME", ".local/state/"}};
    const char *chosen = getenv(roots[kind].variable);
    const bool in_home = !chosen || !*chosen;
    const char *root = in_home ? getenv("HOME") : chosen;
    *path = NULL;
    if (!root || !*root) {
        return FSC_OK;
    }
    char *below = os_path_format("%sfilterscope/%s", in_home ? roots[kind].usual : "", name);
    *path = below ? os_path_join(root, below) : NULL;
    free(below);
    return *path ? FSC_OK : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a path");
}
