#include "platform/library.h"

#include <dlfcn.h>
#include <string.h>

os_library *os_library_open(const char *name)
{
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

void os_library_find(os_library *library, const char *name, void *pointer)
{
    void *function = library ? dlsym(library, name) : NULL;
    memcpy(pointer, &function, sizeof function);
}

const char *os_library_failure(void)
{
    const char *cause = dlerror();
    return cause ? cause : "for no known reason";
}

const char *os_library_path(const void *address)
{
    Dl_info found;
    return dladdr(address, &found) ? found.dli_fname : "";
}
