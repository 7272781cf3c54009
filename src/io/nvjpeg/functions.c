#include "io/nvjpeg/functions.h"

#include "platform/files/path.h"
#include "platform/library.h"
#include "platform/thread.h"

#include <stdlib.h>

/* Found once, and the same for the whole process. */
static os_once_flag found;
static nvjpeg_functions functions;
static fsc_error failure;

/* `folder` ends with a slash, or is "" for wherever the system looks. */
static os_library *open_in(const char *root, const char *folder)
{
    char *path = os_path_format("%s%slibnvjpeg.so.%d", root, folder, NVJPEG_VER_MAJOR);
    os_library *library = path ? os_library_open(path) : NULL;
    free(path);
    return library;
}

static os_library *open_nvjpeg(void)
{
    const char *roots[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), getenv("CONDA_PREFIX"),
                           "/usr/local/cuda", "/opt/cuda"};
    os_library *library = open_in("", "");
    for (size_t index = 0; !library && index < sizeof roots / sizeof *roots; index++) {
        if (roots[index] && roots[index][0] == '/') {
            library = open_in(roots[index], "/lib64/");
            library = library ? library : open_in(roots[index], "/lib/");
        }
    }
    return library;
}

#define FIND(name)                                                                                 \
    os_library_find(library, #name, &functions.name);                                              \
    missing += !functions.name;

static void find_functions(void)
{
    int missing = 0;
    os_library *library = os_library_open("libcuda.so.1");
    DRIVER_FUNCTIONS(FIND)
    if (missing > 0) {
        fsc_fail(&failure, FSC_ERROR_UNSUPPORTED, "there is no NVIDIA driver");
        return;
    }
    library = open_nvjpeg();
    NVJPEG_FUNCTIONS(FIND)
    if (missing > 0) {
        fsc_fail(&failure, FSC_ERROR_UNSUPPORTED,
                 "libnvjpeg.so.%d, which is part of the CUDA Toolkit, did not load; install it, or "
                 "set CUDA_HOME",
                 NVJPEG_VER_MAJOR);
    }
}

const nvjpeg_functions *nvjpeg_functions_load(fsc_error *error)
{
    os_once(&found, find_functions);
    if (failure.status != FSC_OK) {
        fsc_fail(error, failure.status, "%s", failure.message);
        return NULL;
    }
    return &functions;
}
