#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool os_terminal_can_erase(FILE *stream)
{
    const char *kind = getenv("TERM");
    return os_is_terminal(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

int os_terminal_columns(FILE *stream)
{
    struct winsize size = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &size);
    return size.ws_col;
}
