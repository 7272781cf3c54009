#include "platform/files/lock.h"

#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const double RETRY_SECONDS = 0.005;

static int open_folder_of(const char *path)
{
    char *file = realpath(path, NULL);
    if (!file) {
        file = strdup(path);
    }
    int descriptor = file ? open(dirname(file), O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    free(file);
    return descriptor;
}

bool os_lock_folder_of(const char *path, double seconds, os_lock *lock)
{
    int descriptor = open_folder_of(path);
    *lock = (os_lock){.held = descriptor >= 0, .handle = descriptor};
    double deadline = os_clock_seconds() + seconds;
    while (lock->held && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (os_clock_seconds() >= deadline) {
            os_unlock(lock);
            return false;
        }
        os_sleep(RETRY_SECONDS);
    }
    return true;
}

void os_unlock(os_lock *lock)
{
    if (lock->held) {
        close((int)lock->handle);
    }
    *lock = (os_lock){0};
}
