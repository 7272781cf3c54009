#include "platform/crash.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static char message[2048];

static void handle_crashes(void (*handler)(int))
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK};
    for (size_t index = 0; index < sizeof signals / sizeof *signals; index++) {
        sigaction(signals[index], &action, NULL);
    }
}

/* Every thread that runs the same code may crash at once, and only the first speaks. */
static void report_and_exit(int number)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    (void)number;
    while (atomic_flag_test_and_set(&reported)) {
        pause();
    }
    (void)!write(STDERR_FILENO, message, strlen(message));
    _exit(EXIT_FAILURE);
}

void os_crash_with_message(const char *text)
{
    /* After endless recursion the handler needs another stack. Threads bring their own. */
    static char spare_stack[1 << 16];
    stack_t present;
    if (getpid() == gettid() && sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE) {
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    }
    snprintf(message, sizeof message, "%s", text);
    handle_crashes(report_and_exit);
}

void os_crash_silently(void)
{
    /* A system that pipes core files to a crash reporter ignores a limit of 0, but not one of 1,
     * which is also too small for any file. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1});
    handle_crashes(SIG_DFL);
}

const char *os_crash_cause(int signal_number)
{
    switch (signal_number) {
    case SIGSEGV:
    case SIGBUS:
        return "it used a bad address, or ran out of stack";
    case SIGFPE:
        return "it divided a whole number by zero";
    case SIGILL:
    case SIGTRAP:
        return "it did something that C leaves undefined, such as using a null pointer";
    case SIGKILL:
        return "it was killed, perhaps for want of memory";
    case SIGABRT:
        return "it aborted";
    default:
        return "it ended its process";
    }
}
