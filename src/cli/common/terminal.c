#include "cli/common/terminal.h"

#include <stdio.h>
#include <string.h>

#include "platform/clock.h"
#include "platform/terminal.h"
#include "platform/text.h"

enum { LINE_WIDTH = 80, BAR_WIDTH = 20, LONGEST_TASK = 44 };

void terminal_print(const char *text, int width)
{
    for (; *text; width--) {
        uint32_t character;
        const int length = os_utf8_read(text, &character);
        if (length == 0 || os_is_control(character)) {
            putchar('?');
        } else {
            printf("%.*s", length, text);
        }
        text += length ? length : 1;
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

void terminal_status_show(terminal_status *status, int done, int total, const char *task)
{
    const bool on_terminal = os_is_terminal(stderr);
    const double now = os_clock_seconds();
    if (status->last_shown == 0) {
        status->last_shown = now;
    }
    if (now - status->last_shown < (on_terminal ? 0.1 : 5.0)) {
        return;
    }
    status->last_shown = now;
    status->on_screen = on_terminal;
    if (!on_terminal) {
        fprintf(stderr, "filterscope: %d of %d: %s\n", done + 1, total, task);
        return;
    }
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', (size_t)(BAR_WIDTH * done / total));
    fprintf(stderr, "\r[%-*s] %d/%d %.*s\x1b[K", BAR_WIDTH, bar, done + 1, total, LONGEST_TASK,
            task);
}

void terminal_status_clear(terminal_status *status)
{
    if (status->on_screen) {
        fputs("\r\x1b[K", stderr);
    }
    status->on_screen = false;
}
