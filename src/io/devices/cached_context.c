#include "io/devices/cached_context.h"

#include <stdlib.h>

#include "io/files/user_folders.h"

fsc_status cached_context_create(const char *devices, int threads, fsc_context **context,
                                 fsc_error *error)
{
    char *folder = NULL;
    *context = NULL;
    fsc_status status = user_folder_path(USER_FOLDER_CACHE, "opencl", &folder, error);
    if (status == FSC_OK) {
        const fsc_context_options options = {
            .size = sizeof options, .devices = devices, .threads = threads, .cache_folder = folder};
        status = fsc_context_create(&options, context, error);
    }
    free(folder);
    return status;
}
