#include "io/common/module.h"

#include "platform/files/info.h"
#include "platform/files/path.h"
#include "platform/library.h"

#include <stdlib.h>
#include <string.h>

const format_module module_ffmpeg = {"ffmpeg", "FFmpeg", "libavdevice-dev"};
const format_module module_fits = {"fits", "CFITSIO", "libcfitsio-dev"};
const format_module module_heif = {"heif", "libheif", "libheif-dev"};
const format_module module_jxl = {"jxl", "libjxl", "libjxl-dev"};
const format_module module_openexr = {"openexr", "OpenEXR", "libopenexr-dev"};

static char *module_path(const format_module *module)
{
    /* The version's text lies in libfilterscope, wherever that was found. */
    char *folder = os_path_folder(os_library_path(fsc_version()));
    char *path = folder ? os_path_format("%s/filterscope-%s.so", folder, module->name) : NULL;
    free(folder);
    return path;
}

static fsc_status explain_failure(const format_module *module, const char *path, fsc_error *error)
{
    const char *cause = os_library_failure();
    if (os_file_describe(path).kind == OS_FILE_MISSING) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "%s is missing; install filterscope again",
                        path);
    }
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                    "%s did not load (%s); install it, as with apt install %s", module->library,
                    cause, module->package);
}

fsc_status module_load(const format_module *module, const char *format,
                       const module_functions **functions, fsc_error *error)
{
    if (!strstr(IO_MODULES, module->name)) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "this build was made without %s; install %s, and build again",
                        module->library, module->package);
    }
    char *path = module_path(module);
    if (!path) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    os_library_find(os_library_open(path), "filterscope_module", functions);
    fsc_status status = !*functions             ? explain_failure(module, path, error)
                        : (*functions)->prepare ? (*functions)->prepare(format, error)
                                                : FSC_OK;
    free(path);
    return status;
}
