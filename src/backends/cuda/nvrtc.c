#include "backends/cuda/nvrtc.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/files/path.h"
#include "platform/library.h"
#include "platform/thread.h"

/* Values of nvrtcResult. They and the functions are declared here, so building needs no nvrtc.h. */
enum { SUCCEEDED = 0, OUT_OF_MEMORY = 1, SOURCE_IS_WRONG = 6 };
enum { MOST_ARCHITECTURES = 128, BUILT_WITH = CUDART_VERSION / 1000 };

/* One of the things that compiling gives. */
typedef struct output {
    int (*size)(void *program, size_t *size);
    int (*read)(void *program, char *bytes);
} output;

/* Found once, and the same for the whole process. */
static struct {
    os_once_flag found;
    int version; /* 0 if there is no NVRTC */
    int (*create)(void **program, const char *source, const char *name, int header_count,
                  const char *const *headers, const char *const *header_names);
    int (*compile)(void *program, int option_count, const char *const *options);
    int (*destroy)(void **program);
    int (*count_architectures)(int *count);
    int (*list_architectures)(int *architectures);
    const char *(*describe)(int result);
    output log, machine_code, ptx;
} nvrtc;

static bool find_functions(os_library *library)
{
    int (*get_version)(int *major, int *minor) = NULL;
    os_library_find(library, "nvrtcVersion", &get_version);
    os_library_find(library, "nvrtcCreateProgram", &nvrtc.create);
    os_library_find(library, "nvrtcCompileProgram", &nvrtc.compile);
    os_library_find(library, "nvrtcDestroyProgram", &nvrtc.destroy);
    os_library_find(library, "nvrtcGetNumSupportedArchs", &nvrtc.count_architectures);
    os_library_find(library, "nvrtcGetSupportedArchs", &nvrtc.list_architectures);
    os_library_find(library, "nvrtcGetErrorString", &nvrtc.describe);
    os_library_find(library, "nvrtcGetProgramLogSize", &nvrtc.log.size);
    os_library_find(library, "nvrtcGetProgramLog", &nvrtc.log.read);
    os_library_find(library, "nvrtcGetCUBINSize", &nvrtc.machine_code.size);
    os_library_find(library, "nvrtcGetCUBIN", &nvrtc.machine_code.read);
    os_library_find(library, "nvrtcGetPTXSize", &nvrtc.ptx.size);
    os_library_find(library, "nvrtcGetPTX", &nvrtc.ptx.read);
    int major = 0;
    int minor = 0;
    /* The list of architectures is the newest of these, from 11.2. */
    if (get_version && nvrtc.list_architectures && get_version(&major, &minor) == SUCCEEDED) {
        nvrtc.version = 100 * major + minor;
    }
    return nvrtc.version > 0;
}

/* `folder` ends with a slash, or is "" for wherever the system looks. */
static bool open_in(const char *folder, int major)
{
    /* From 11.2 on, every version 11 has one name. */
    char *path = os_path_format("%slibnvrtc.so.%d%s", folder, major, major == 11 ? ".2" : "");
    const bool opened = path && find_functions(os_library_open(path));
    free(path);
    /* NVRTC asks the system for its second half, which is found only if it is loaded already. */
    path = opened
               ? os_path_format("%slibnvrtc-builtins.so.%d.%d", folder, major, nvrtc.version % 100)
               : NULL;
    if (path) {
        (void)os_library_open(path);
    }
    free(path);
    return opened;
}

static bool open_under(const char *root, int major)
{
    bool opened = false;
    for (int index = 0; root && root[0] == '/' && !opened && index < 2; index++) {
        char *folder = os_path_format("%s/%s/", root, index == 0 ? "lib64" : "lib");
        opened = folder && open_in(folder, major);
        free(folder);
    }
    return opened;
}

static bool open_anywhere(int major)
{
    const char *roots[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), getenv("CONDA_PREFIX"),
                           "/usr/local/cuda", "/opt/cuda"};
    bool opened = open_in("", major);
    for (size_t index = 0; !opened && index < sizeof roots / sizeof *roots; index++) {
        opened = open_under(roots[index], major);
    }
    return opened;
}

/* A driver that runs this build also runs the code of an older NVRTC, but maybe not of a newer. */
static void find_library(void)
{
    const char *only = getenv("FILTERSCOPE_NVRTC");
    const int majors[] = {BUILT_WITH, BUILT_WITH - 1, BUILT_WITH - 2, BUILT_WITH + 1,
                          BUILT_WITH + 2};
    bool opened = false;
    for (size_t index = 0; !opened && index < sizeof majors / sizeof *majors; index++) {
        opened = only && *only ? open_under(only, majors[index]) : open_anywhere(majors[index]);
    }
}

fsc_status fsc_nvrtc_version(int *version, fsc_error *error)
{
    os_once(&nvrtc.found, find_library);
    *version = nvrtc.version;
    if (nvrtc.version > 0) {
        return FSC_OK;
    }
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                    "compiling a filter for a GPU needs NVRTC (libnvrtc.so.%d), which was not "
                    "found: install the CUDA Toolkit, or conda's cuda-nvrtc, or set "
                    "FILTERSCOPE_NVRTC to the folder whose lib or lib64 has it",
                    BUILT_WITH);
}

/* The newest that NVRTC knows and that is not newer than `wanted`, or 0. */
static int nearest_architecture(int wanted)
{
    int known[MOST_ARCHITECTURES];
    int count = 0;
    int nearest = 0;
    if (nvrtc.count_architectures(&count) == SUCCEEDED && count <= MOST_ARCHITECTURES &&
        nvrtc.list_architectures(known) == SUCCEEDED) {
        for (int index = 0; index < count; index++) {
            nearest = known[index] > nearest && known[index] <= wanted ? known[index] : nearest;
        }
    }
    return nearest;
}

static int read_output(void *program, output from, fsc_text *text)
{
    size_t size = 0;
    const int result = from.size(program, &size);
    if (result != SUCCEEDED) {
        return result;
    }
    char *bytes = calloc(size + 1, 1);
    *text = (fsc_text){bytes, bytes ? size : 0};
    return bytes ? from.read(program, bytes) : OUT_OF_MEMORY;
}

static int compile(const char *source, const char *const *options, int count, output wanted,
                   fsc_text *binary, fsc_text *log)
{
    void *program = NULL;
    int result = nvrtc.create(&program, source, "filterscope", 0, NULL, NULL);
    if (result != SUCCEEDED) {
        return result;
    }
    result = nvrtc.compile(program, count, options);
    if (read_output(program, nvrtc.log, log) == SUCCEEDED) {
        log->size = strlen(log->bytes);
    }
    if (result == SUCCEEDED) {
        result = read_output(program, wanted, binary);
    }
    (void)nvrtc.destroy(&program);
    return result;
}

fsc_status fsc_nvrtc_compile(const char *source, int architecture, const char *const *options,
                             fsc_text *binary, fsc_text *log, fsc_error *error)
{
    int version = 0;
    const fsc_status status = fsc_nvrtc_version(&version, error);
    if (status != FSC_OK) {
        return status;
    }
    const int nearest = nearest_architecture(architecture);
    if (nearest == 0) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "NVRTC %d.%d cannot compile for sm_%d: install an older one", version / 100,
                        version % 100, architecture);
    }
    const bool exact = nearest == architecture;
    char target[32];
    (void)snprintf(target, sizeof target, "-arch=%s_%d", exact ? "sm" : "compute", nearest);
    /* C++20 has C's initialisers that name their fields. */
    const char *standard = version >= 1200 ? "-std=c++20" : "-std=c++17";
    const char *all[FSC_NVRTC_MOST_OPTIONS + 4] = {target, standard};
    int count = 2;
    for (int index = 0; index < FSC_NVRTC_MOST_OPTIONS && options[index]; index++) {
        all[count++] = options[index];
    }
    if (version >= 1204) {
        all[count++] = "--minimal"; /* it leaves out textures and the like, and is quicker */
    }
    if (version >= 1209) {
        all[count++] = "--no-cache"; /* its own cache would start the driver */
    }
    const int result =
        compile(source, all, count, exact ? nvrtc.machine_code : nvrtc.ptx, binary, log);
    if (result == SUCCEEDED || result == SOURCE_IS_WRONG) {
        return result == SUCCEEDED ? FSC_OK : FSC_ERROR_COMPILE;
    }
    return fsc_fail(error, result == OUT_OF_MEMORY ? FSC_ERROR_MEMORY : FSC_ERROR_UNSUPPORTED,
                    "NVRTC failed with %s: %s", nvrtc.describe(result),
                    log->bytes ? log->bytes : "it gave no reason");
}
