/* Other programs, such as the desktop's file dialog. No shell is involved, so an argument is only
 * ever text. */
#ifndef PLATFORM_PROGRAM_H
#define PLATFORM_PROGRAM_H

#include <filterscope/api.h>

/* The file that the first `length` bytes of `word` name, which the caller frees, or NULL. PATH's
 * relative folders are passed over, so that a folder of pictures cannot bring its own programs. */
char *os_program_find(const char *word, int length);
bool os_program_exists(const char *name);
/* A path by which this very program can be started. */
const char *os_program_own_path(void);

/* A zeroed struct is no program. */
typedef struct os_program {
    int64_t id; /* 0 once it has ended */
    bool has_output;
    intptr_t output;
    int exit_code; /* -1 if a signal ended it */
} os_program;

/* `arguments` starts with the program's name and ends with NULL. It reads the file `input`, or
 * nothing for NULL. The terminal's signals do not reach it. Returns an errno value, or 0. */
int os_program_start(const char *const *arguments, const char *input, os_program *program);
/* The same for this very program. Its standard error goes with its output. */
int os_program_start_own(const char *const *arguments, os_program *program);
/* As Ctrl+C would. It does nothing to one that has ended. */
void os_program_interrupt(const os_program *program);
/* Waits at most `seconds`, and says whether it has ended. */
bool os_program_wait(os_program *program, double seconds);
/* What it has written to standard output, with a zero byte after it. False if that does not fit. */
bool os_program_read_output(const os_program *program, char *text, size_t size);
/* Reads on from `offset` in that, and returns how many bytes there were. */
size_t os_program_read_at(const os_program *program, uint64_t offset, void *bytes, size_t size);
/* Kills it if it still runs, and zeroes the struct. What one that has ended left running stays. */
void os_program_close(os_program *program);

#endif
