/* A second process of this same program, and the two-way channel to it. It is spawned afresh and
 * not forked, so CUDA works there whatever this process has done. For the program, not the library.
 * Functions return an errno value, or 0. */
#ifndef PLATFORM_CHILD_H
#define PLATFORM_CHILD_H

#include <filterscope/api.h>

typedef struct os_channel {
    intptr_t handle;
} os_channel;

/* A zeroed struct is no child. */
typedef struct os_child {
    int64_t id;
    os_channel channel;
} os_child;

/* `arguments` starts with the program's name and ends with NULL. The child prints nothing, and the
 * terminal's signals do not reach it. */
int os_child_start(const char *const *arguments, os_child *child);
/* Whether a child that should have nothing to say has ended. */
bool os_child_has_ended(const os_child *child);
/* Kills the child and all that it has started, and zeroes the struct. Returns the signal that ended
 * it, or 0 if it had exited. */
int os_child_stop(os_child *child);

/* The child calls this first. From then on it ends as soon as its parent does, whatever it is
 * doing, and a crash leaves no core file. ENOTSOCK if os_child_start did not start it. */
int os_child_attach(os_channel *parent);

/* These wait at most `seconds` for the other end, and then move what they can, so `*count` may be
 * 0. EPIPE if the other end has gone. */
int os_channel_send(os_channel channel, const void *bytes, size_t size, double seconds,
                    size_t *count);
int os_channel_receive(os_channel channel, void *bytes, size_t size, double seconds, size_t *count);

#endif
