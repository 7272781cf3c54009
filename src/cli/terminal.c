#include "cli/terminal.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { LINE_WIDTH = 80, BAR_WIDTH = 20, LONGEST_DOING = 44 };

static char harmless(char letter)
{
    return (char)((unsigned char)letter < ' ' || letter == '\x7f' ? '?' : letter);
}

void terminal_make_harmless(char *text)
{
    for (; *text; text++) {
        *text = harmless(*text);
    }
}

void terminal_print(const char *text, int width)
{
    for (; *text; text++) {
        putchar(harmless(*text));
        width -= ((unsigned char)*text & 0xC0) != 0x80;
    }
    printf("%*s", width > 0 ? width : 0, "");
}

void terminal_wrap(const char *text, int column, int indent)
{
    for (bool first = true; *text;) {
        const int gap = (int)strspn(text, " ");
        const int length = gap + (int)strcspn(text + gap, " \n");
        if (!first && column + length > LINE_WIDTH) {
            printf("\n%*s%.*s", indent, "", length - gap, text + gap);
            column = indent + length - gap;
        } else {
            column += printf("%.*s", length, text);
        }
        text += length;
        first = *text == '\n';
        if (first && *++text) {
            printf("\n%*s", indent, "");
            column = indent;
        }
    }
    putchar('\n');
}

double terminal_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void terminal_status_show(terminal_status *status, int done, int total, const char *doing)
{
    const bool on_terminal = isatty(STDERR_FILENO);
    const double now = terminal_seconds();
    if (status->last_shown == 0) {
        status->last_shown = now;
    }
    if (now - status->last_shown < (on_terminal ? 0.1 : 5.0)) {
        return;
    }
    status->last_shown = now;
    status->on_screen = on_terminal;
    if (!on_terminal) {
        fprintf(stderr, "filterscope: %d of %d: %s\n", done + 1, total, doing);
        return;
    }
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', (size_t)(BAR_WIDTH * done / total));
    fprintf(stderr, "\r[%-*s] %d/%d %.*s\x1b[K", BAR_WIDTH, bar, done + 1, total, LONGEST_DOING,
            doing);
}

void terminal_status_clear(terminal_status *status)
{
    if (status->on_screen) {
        fputs("\r\x1b[K", stderr);
    }
    status->on_screen = false;
}
