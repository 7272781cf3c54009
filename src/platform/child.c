/* The channel is a socket, which the child gets as its standard input. The child leads a process
 * group of its own, so one signal also ends a compiler that it is running. */
#include "platform/child.h"

#include "platform/crash.h"
#include "platform/program.h"
#include "platform/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn(const char *const *arguments, int input, pid_t *id)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    const bool failed =
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO) ||
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) ||
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO) ||
        posix_spawnattr_setsigmask(&attributes, &none) ||
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int cause = failed ? ENOMEM
                             : posix_spawn(id, os_program_own_path(), &files, &attributes,
                                           (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

int os_child_start(const char *const *arguments, os_child *child)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return errno;
    }
    /* Where this signal is ignored, a child is forgotten as it ends, and so is how it ended. */
    signal(SIGCHLD, SIG_DFL);
    pid_t id = 0;
    const int cause = spawn(arguments, ends[1], &id);
    close(ends[1]);
    if (cause != 0) {
        close(ends[0]);
        return cause;
    }
    *child = (os_child){.id = id, .channel = {ends[0]}};
    return 0;
}

static bool wait_for(os_channel channel, short events, int milliseconds)
{
    return poll(&(struct pollfd){.fd = (int)channel.handle, .events = events}, 1, milliseconds) > 0;
}

bool os_child_has_ended(const os_child *child)
{
    return wait_for(child->channel, POLLRDHUP, 0);
}

int os_child_stop(os_child *child)
{
    int status = 0;
    if (child->id > 0) {
        kill(-(pid_t)child->id, SIGKILL);
        close((int)child->channel.handle);
        while (waitpid((pid_t)child->id, &status, 0) < 0 && errno == EINTR) {
        }
    }
    *child = (os_child){0};
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

/* PR_SET_PDEATHSIG would not do: it fires when the thread that started the child ends. */
static void end_with_parent(void *data)
{
    while (!wait_for(*(const os_channel *)data, POLLRDHUP, -1)) {
    }
    kill(0, SIGKILL);
}

int os_child_attach(os_channel *parent)
{
    static os_channel channel;
    static os_thread watcher;
    struct stat input;
    if (fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode) || getpgrp() != getpid()) {
        return ENOTSOCK;
    }
    /* A compiler must not inherit the socket, or it would hide this process's end. */
    channel.handle = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (channel.handle < 0 || close(STDIN_FILENO) != 0 || open("/dev/null", O_RDONLY) < 0) {
        return errno;
    }
    prctl(PR_SET_NAME, program_invocation_short_name);
    os_crash_silently();
    *parent = channel;
    return os_thread_start(&watcher, end_with_parent, &channel, NULL) == FSC_OK ? 0 : EAGAIN;
}

static int count_moved(ssize_t moved, size_t *count)
{
    *count = moved > 0 ? (size_t)moved : 0;
    return moved > 0 || (moved < 0 && (errno == EAGAIN || errno == EINTR)) ? 0 : EPIPE;
}

int os_channel_send(os_channel channel, const void *bytes, size_t size, double seconds,
                    size_t *count)
{
    wait_for(channel, POLLOUT, (int)(seconds * 1000));
    return count_moved(send((int)channel.handle, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL), count);
}

int os_channel_receive(os_channel channel, void *bytes, size_t size, double seconds, size_t *count)
{
    wait_for(channel, POLLIN, (int)(seconds * 1000));
    return count_moved(recv((int)channel.handle, bytes, size, MSG_DONTWAIT), count);
}
