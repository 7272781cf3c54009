/* Lets processes take turns at reading, changing and replacing a file. The lock is advisory: it
 * holds back only those that ask for it. A process that ends gives it up. */
#ifndef PLATFORM_FILES_LOCK_H
#define PLATFORM_FILES_LOCK_H

#include <stdbool.h>
#include <stdint.h>

typedef struct os_lock {
    bool held;
    intptr_t handle;
} os_lock;

/* Locks the folder of the file that `path` leads to, as the file itself may be missing, and is
 * another after each replacement. Returns false if the lock is still another's after `seconds`.
 * Where the folder cannot be locked at all, there is nobody to wait for, and it returns true. */
bool os_lock_folder_of(const char *path, double seconds, os_lock *lock);
/* Takes a zeroed lock too. */
void os_unlock(os_lock *lock);

#endif
