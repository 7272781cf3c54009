/* For builds with LeakSanitizer. GLFW unloads the GL driver at its end, and what the driver's
 * globals pointed to would then be reported as leaked. */
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
