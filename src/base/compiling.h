/* Code that is compiled while the library runs: users' filters, and on OpenCL every filter. */
#ifndef FSC_BASE_COMPILING_H
#define FSC_BASE_COMPILING_H

#include <filterscope/config.h>

enum { FSC_COMPILER_IDENTITY_SIZE = 1024 };

/* A back end's compiler. `data` is that back end's own. */
typedef struct fsc_compiler {
    /* Writes all that the binary depends on besides the source: the compiler's version, its options
     * and the device's architecture. A compiler that is missing is FSC_ERROR_UNSUPPORTED. */
    fsc_status (*identify)(const void *data, char identity[FSC_COMPILER_IDENTITY_SIZE],
                           fsc_error *error);
    /* Both texts are from malloc, and the caller frees them whatever the result. `log` is what the
     * compiler said. A fault in the source is FSC_ERROR_COMPILE, which needs no `error`. */
    fsc_status (*compile)(const void *data, const char *source, fsc_text *binary, fsc_text *log,
                          fsc_error *error);
    fsc_status (*load)(const void *data, const fsc_text *binary, void **program, fsc_error *error);
    /* Called on any thread. The device may have been closed by then, and work that an asynchronous
     * run queued may not have finished. */
    void (*unload)(void *program);
} fsc_compiler;

typedef struct fsc_built {
    void *program; /* NULL if the source did not compile, which is no failure here */
    char *log;     /* or NULL; the caller frees it whatever the result */
} fsc_built;

/* Loads the source's program from the cache, or else compiles it and keeps it there. `source` is
 * NULL if memory for it ran out. `cache_folder` may be NULL. */
fsc_status fsc_build(const fsc_compiler *compiler, const void *data, const char *source,
                     const char *cache_folder, fsc_built *built, fsc_error *error);

#endif
