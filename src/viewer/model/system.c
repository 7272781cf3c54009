#include "viewer/model/system.h"

#include "io/path.h"
#include "viewer/model/text.h"

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { FILE_CLOCK_TICK_NANOSECONDS = 20000000 };

static atomic_bool interrupted;

static int64_t nanoseconds(struct timespec moment)
{
    return (int64_t)moment.tv_sec * 1000000000 + moment.tv_nsec;
}

static int64_t read_clock(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return nanoseconds(now);
}

double system_seconds(void)
{
    return (double)read_clock(CLOCK_MONOTONIC) * 1e-9;
}

file_stamp system_stamp(const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return (file_stamp){0};
    }
    return (file_stamp){status.st_dev, status.st_ino, (uint64_t)status.st_size,
                        nanoseconds(status.st_ctim)};
}

static bool is_fresh(file_stamp stamp)
{
    return llabs(read_clock(CLOCK_REALTIME) - stamp.changed) < FILE_CLOCK_TICK_NANOSECONDS;
}

void system_let_settle(const char *path)
{
    if (is_fresh(system_stamp(path))) {
        nanosleep(&(struct timespec){.tv_nsec = FILE_CLOCK_TICK_NANOSECONDS}, NULL);
    }
}

file_stamp system_stamp_for_reading(const char *path)
{
    file_stamp stamp = system_stamp(path);
    if (is_fresh(stamp)) {
        stamp.changed = -1;
    }
    return stamp;
}

bool system_same_stamp(file_stamp first, file_stamp second)
{
    return first.device == second.device && first.inode == second.inode &&
           first.size == second.size && first.changed == second.changed;
}

bool system_is_file(const char *path)
{
    struct stat status;
    int failure = path_is_standard(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status);
    return !failure && S_ISREG(status.st_mode);
}

bool system_is_terminal(const char *path)
{
    return path_is_standard(path) && isatty(STDIN_FILENO);
}

static void note_interrupt(int number)
{
    (void)number;
    interrupted = true;
}

void system_catch_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(numbers[i], &action, NULL);
        }
    }
    signal(SIGPIPE, SIG_IGN);
}

bool system_interrupted(void)
{
    return interrupted;
}

void system_trace(const char *format, ...)
{
    if (!getenv("FILTERSCOPE_TRACE")) {
        return;
    }
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    fprintf(stderr, "trace: %s\n", line);
}
