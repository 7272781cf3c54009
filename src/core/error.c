#include <filterscope/error.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Ends a full message with "...", between two characters. */
static void mark_cut(char *message)
{
    size_t end = FSC_MESSAGE_SIZE - sizeof "...";
    while (end > 0 && ((unsigned char)message[end] & 0xC0) == 0x80) {
        end--;
    }
    memcpy(message + end, "...", sizeof "...");
}

fsc_status fsc_fail(fsc_error *error, fsc_status status, const char *format, ...)
{
    if (!error) {
        return status;
    }
    fsc_error made = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    if (length >= FSC_MESSAGE_SIZE) {
        mark_cut(made.message);
    }
    /* Messages quote users' text, which must not break the line or drive a terminal. */
    for (char *letter = made.message; *letter; letter++) {
        if ((unsigned char)*letter < ' ' || *letter == '\x7f') {
            *letter = '?';
        }
    }
    *error = made;
    return status;
}
