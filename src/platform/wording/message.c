#include "platform/wording/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/text.h"

enum { MOST_PIECES = 32 };

static const char ellipsis[] = "...";

/* A formatted text, as the pieces that came from each conversion and from the words between. */
typedef struct pieces {
    int count;
    size_t starts[MOST_PIECES + 1];
} pieces;

/* The length of the conversion, or of the plain text, that `format` starts with. */
static size_t piece_length(const char *format)
{
    if (*format != '%') {
        return strcspn(format, "%");
    }
    const size_t length = 1 + strspn(format + 1, "0123456789-+ #'.*hljztL");
    return length + (format[length] != '\0');
}

/* A piece ends where the text would if the format stopped after it. A format that numbers its
 * arguments, as in %1$s, cannot be stopped early, so it is one piece. */
FSC_PRINTF(1, 0) static pieces find_pieces(char *format, va_list arguments, size_t length)
{
    pieces found = {0};
    char *end = strchr(format, '$') ? format + strlen(format) : format + piece_length(format);
    for (; *end && found.count < MOST_PIECES - 1; end += piece_length(end)) {
        const char next = *end;
        va_list copy;
        va_copy(copy, arguments);
        *end = '\0';
        found.starts[++found.count] = (size_t)vsnprintf(NULL, 0, format, copy);
        *end = next;
        va_end(copy);
    }
    found.starts[++found.count] = length;
    return found;
}

/* The length of the whole if no piece is longer than `limit`. */
static size_t length_within(const pieces *found, size_t limit)
{
    size_t total = 0;
    for (int index = 0; index < found->count; index++) {
        const size_t length = found->starts[index + 1] - found->starts[index];
        total += length < limit ? length : limit;
    }
    return total;
}

/* Copies at most `limit` bytes of a piece, and returns how many. Most of them go to its end, which
 * holds a file's name or an inner message's cause, and which starts at a whole word or folder. */
static size_t copy_within(char *output, const char *piece, size_t length, size_t limit)
{
    if (length <= limit) {
        memcpy(output, piece, length);
        return length;
    }
    if (limit < strlen(ellipsis)) {
        return 0;
    }
    const size_t room = limit - strlen(ellipsis);
    size_t tail = room / 4 * 3;
    while (tail > 0 && !strchr("/ :", piece[length - tail])) {
        tail--;
    }
    const size_t head = os_utf8_boundary(piece, room - tail);
    memcpy(output, piece, head);
    memcpy(output + head, ellipsis, sizeof ellipsis);
    memcpy(output + head + strlen(ellipsis), piece + length - tail, tail);
    return head + strlen(ellipsis) + tail;
}

/* Leaves `message` as it is if memory runs out. */
FSC_PRINTF(4, 0)
static void shorten(char *message, size_t size, size_t length, const char *format,
                    va_list arguments)
{
    char *whole = malloc(length + 1 + strlen(format) + 1);
    if (!whole) {
        return;
    }
    const pieces found =
        find_pieces(memcpy(whole + length + 1, format, strlen(format) + 1), arguments, length);
    vsnprintf(whole, length + 1, format, arguments);
    size_t limit = size - 1;
    while (length_within(&found, limit) >= size) {
        limit--;
    }
    for (int index = 0; index < found.count; index++) {
        const size_t start = found.starts[index];
        message += copy_within(message, whole + start, found.starts[index + 1] - start, limit);
    }
    *message = '\0';
    free(whole);
}

void os_format_message(char *message, size_t size, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(message, size, format, copy);
    va_end(copy);
    if (length < 0) {
        *message = '\0';
    } else if ((size_t)length >= size) {
        shorten(message, size, (size_t)length, format, arguments);
    }
    os_text_make_printable(message);
}
