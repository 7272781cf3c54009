/* Shared libraries that are loaded only when they are needed, and then stay. */
#ifndef PLATFORM_LIBRARY_H
#define PLATFORM_LIBRARY_H

typedef struct os_library os_library;

/* NULL if it cannot be loaded. */
os_library *os_library_open(const char *name);

/* Sets the function pointer at `pointer`: to NULL if `library` is NULL or has no such function. */
void os_library_find(os_library *library, const char *name, void *pointer);

#endif
