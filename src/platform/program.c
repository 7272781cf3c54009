/* A program's output goes to a file in memory. Unlike a pipe, that needs no reader meanwhile. */
#include "platform/program.h"

#include "platform/clock.h"
#include "platform/files/info.h"
#include "platform/files/path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const double SECONDS_BETWEEN_LOOKS = 0.01;

static bool is_program(const char *path)
{
    return path && os_file_describe(path).kind == OS_FILE_REGULAR && access(path, X_OK) == 0;
}

char *os_program_find(const char *word, int length)
{
    if (memchr(word, '/', (size_t)length)) {
        char *path = os_path_format("%.*s", length, word);
        if (is_program(path)) {
            return path;
        }
        free(path);
        return NULL;
    }
    const char *folders = getenv("PATH");
    for (folders = folders ? folders : "/usr/bin:/bin"; *folders; folders += *folders == ':') {
        const int span = (int)strcspn(folders, ":");
        char *path = os_path_format("%.*s/%.*s", span, folders, length, word);
        if (*folders == '/' && is_program(path)) {
            return path;
        }
        free(path);
        folders += span;
    }
    return NULL;
}

bool os_program_exists(const char *name)
{
    char *path = os_program_find(name, (int)strlen(name));
    const bool found = path != NULL;
    free(path);
    return found;
}

/* The link in /proc works even after an upgrade has replaced the file, but /proc may be absent. */
const char *os_program_own_path(void)
{
    static const char link[] = "/proc/self/exe";
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return access(link, X_OK) == 0 ? link : (const char *)getauxval(AT_EXECFN);
}

static int spawn(const char *path, const char *const *arguments, const char *input, int output,
                 bool with_errors, pid_t *id)
{
    const short flags = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
    posix_spawn_file_actions_t streams;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawn_file_actions_init(&streams);
    posix_spawnattr_init(&attributes);
    const bool failed =
        posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, input, O_RDONLY, 0) ||
        posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO) ||
        (with_errors ? posix_spawn_file_actions_adddup2(&streams, output, STDERR_FILENO)
                     : posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null",
                                                        O_WRONLY, 0)) ||
        posix_spawnattr_setsigmask(&attributes, &none) ||
        posix_spawnattr_setsigdefault(&attributes, &all) ||
        posix_spawnattr_setflags(&attributes, flags);
    const int cause =
        failed ? ENOMEM
               : posix_spawn(id, path, &streams, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return cause;
}

static int start(const char *path, const char *const *arguments, const char *input,
                 bool with_errors, os_program *program)
{
    signal(SIGCHLD, SIG_DFL); /* while this is ignored, exit codes are not kept */
    pid_t id = 0;
    const int output = memfd_create("output", MFD_CLOEXEC);
    /* Without O_APPEND, two threads that print at once could write to one place. */
    const int cause =
        output < 0 || fcntl(output, F_SETFL, O_APPEND) != 0
            ? errno
            : spawn(path, arguments, input ? input : "/dev/null", output, with_errors, &id);
    *program = (os_program){.id = cause ? 0 : id, .has_output = output >= 0, .output = output};
    if (cause != 0) {
        os_program_close(program);
    }
    return cause;
}

int os_program_start(const char *const *arguments, const char *input, os_program *program)
{
    char *path = os_program_find(arguments[0], (int)strlen(arguments[0]));
    const int cause = path ? start(path, arguments, input, false, program) : ENOENT;
    free(path);
    return cause;
}

int os_program_start_own(const char *const *arguments, os_program *program)
{
    return start(os_program_own_path(), arguments, NULL, true, program);
}

void os_program_interrupt(const os_program *program)
{
    if (program->id > 0) {
        kill((pid_t)program->id, SIGINT);
    }
}

bool os_program_wait(os_program *program, double seconds)
{
    const double deadline = os_clock_seconds() + seconds;
    while (program->id > 0) {
        int ending = 0;
        const pid_t ended = waitpid((pid_t)program->id, &ending, WNOHANG);
        if (ended != 0) {
            program->exit_code = ended > 0 && WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
            program->id = 0;
        } else if (os_clock_seconds() >= deadline) {
            return false;
        } else {
            os_sleep(SECONDS_BETWEEN_LOOKS);
        }
    }
    return true;
}

bool os_program_read_output(const os_program *program, char *text, size_t size)
{
    const ssize_t count = pread((int)program->output, text, size, 0);
    const bool fits = count >= 0 && (size_t)count < size;
    text[fits ? count : 0] = '\0';
    return fits;
}

size_t os_program_read_at(const os_program *program, uint64_t offset, void *bytes, size_t size)
{
    const ssize_t count = pread((int)program->output, bytes, size, (off_t)offset);
    return count > 0 ? (size_t)count : 0;
}

void os_program_close(os_program *program)
{
    if (program->id > 0) {
        kill(-(pid_t)program->id, SIGKILL);
        while (waitpid((pid_t)program->id, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    if (program->has_output) {
        close((int)program->output);
    }
    *program = (os_program){0};
}
