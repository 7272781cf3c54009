/* Shared libraries that are loaded only when they are needed, and then stay. */
#ifndef PLATFORM_LIBRARY_H
#define PLATFORM_LIBRARY_H

typedef struct os_library os_library;

/* NULL if it cannot be loaded. */
os_library *os_library_open(const char *name);

/* Sets the pointer at `pointer` to a function or an object: to NULL if `library` is NULL or has no
 * such name. */
void os_library_find(os_library *library, const char *name, void *pointer);

/* Why one of those last failed on this thread. The text lasts until the next call of any here. */
const char *os_library_failure(void);

/* The file of the loaded library in which `address` lies, or "". */
const char *os_library_path(const void *address);

#endif
