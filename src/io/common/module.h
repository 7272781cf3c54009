/* Formats whose libraries are slow to load. The code for each library is a module: a shared object
 * that links it, lies beside libfilterscope, and is loaded when such a file is first met. */
#ifndef IO_COMMON_MODULE_H
#define IO_COMMON_MODULE_H

#include <filterscope/error.h>

FSC_BEGIN_DECLARATIONS

struct decoding;
struct encoding;

/* For a module that can also read cameras. `close` is given any `state` that `open` set. */
typedef struct camera_functions {
    fsc_status (*open)(const char *path, void **state, fsc_error *error);
    void (*close)(void *state);
    fsc_status (*read)(struct decoding *job); /* starts no frame if none is ready */
} camera_functions;

/* The members are those of a `decoder` and an `encoder`. */
typedef struct module_functions {
    fsc_status (*open)(struct decoding *job);
    void (*close)(void *state);
    fsc_status (*decode)(struct decoding *job);
    fsc_status (*encode)(struct encoding *job);
    /* Optional: readies the library, or fails if it lacks a part that the format needs. */
    fsc_status (*prepare)(const char *format, fsc_error *error);
    void (*close_encoding)(void *state);
    const camera_functions *camera;
} module_functions;

/* Each module defines this, and shows nothing else. */
extern __attribute__((visibility("default"))) const module_functions filterscope_module;

typedef struct format_module {
    const char *name;    /* its Meson option; its file is filterscope-NAME.so */
    const char *library; /* as people call it */
    const char *package; /* Debian's, which brings the library in every release */
} format_module;

extern const format_module module_ffmpeg;
extern const format_module module_fits;
extern const format_module module_heif;
extern const format_module module_jxl;
extern const format_module module_openexr;

/* Any thread may call this, any number of times. Fails with FSC_ERROR_UNSUPPORTED, and a message
 * that says what to install. */
fsc_status module_load(const format_module *module, const char *format,
                       const module_functions **functions, fsc_error *error);

FSC_END_DECLARATIONS
#endif
