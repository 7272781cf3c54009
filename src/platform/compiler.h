/* The system's C compiler, and the libraries that it makes. The compiler is the words of CC, or
 * else cc. No shell reads them. Any thread may call these. */
#ifndef PLATFORM_COMPILER_H
#define PLATFORM_COMPILER_H

#include <filterscope/config.h>

/* Writes text that changes when the compiler does, without running it. If there is none, that is
 * FSC_ERROR_UNSUPPORTED, with what to install. */
fsc_status os_compiler_identify(char *identity, size_t size, fsc_error *error);

/* Makes a shared library from C. `options` has spaces between its words, and `log` is what the
 * compiler said, in English. The caller frees both texts, whatever the result. A compiler that ends
 * by itself and makes no library is FSC_ERROR_COMPILE. */
fsc_status os_compile_library(const char *source, const char *options, fsc_text *library,
                              fsc_text *log, fsc_error *error);

typedef struct os_compiled os_compiled;

/* Loads such a library from its bytes, and sets the pointer at `function` to the one of that name.
 */
fsc_status os_compiled_load(const fsc_text *library, const char *name, void *function,
                            os_compiled **compiled, fsc_error *error);
void os_compiled_unload(os_compiled *compiled);

#endif
