/* For builds with LeakSanitizer. GLFW unloads the GL driver at its end, and what the driver's
 * globals pointed to would then be reported as leaked. */
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

/* gcc 12's sanitizer guesses the extent of a driver's thread-local storage from its address. Now
 * and then it guesses wrong, and the search for leaks crashes ("Tracer caught signal 11"). */
const char *__asan_default_options(void);
__attribute__((visibility("default"))) const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}
