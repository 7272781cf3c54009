/* Padded and wrapped text, and a line of progress, for a terminal. */
#ifndef CLI_COMMON_TERMINAL_H
#define CLI_COMMON_TERMINAL_H

#include <filterscope/api.h>

/* Prints users' text to standard output, padded to `width`, with ? for each control character. */
void terminal_print(const char *text, int width);

/* Prints text and a newline to standard output, wrapped. The cursor is at `column`, and later
 * lines start at `indent`. */
void terminal_wrap(const char *text, int column, int indent);

/* One line of standard error that says how far a long job is. Off a terminal it is a new line
 * every few seconds. A zeroed struct has not started. */
typedef struct terminal_status {
    double last_shown;
    bool on_screen;
} terminal_status;

void terminal_status_show(terminal_status *status, int done, int total, const char *task);
void terminal_status_clear(terminal_status *status);

#endif
