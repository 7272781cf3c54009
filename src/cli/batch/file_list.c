#include "cli/batch/file_list.h"

#include <stdlib.h>
#include <string.h>

#include "io/common/bytes.h"
#include "platform/text.h"

/* Several times the longest path that any system opens. */
enum { LONGEST_LINE = 1 << 15 };

static size_t count_byte(const uint8_t *bytes, size_t size, char wanted)
{
    size_t count = 0;
    for (size_t at = 0; at < size; at++) {
        count += bytes[at] == (uint8_t)wanted;
    }
    return count;
}

/* The byte that ends lines, where there is no zero byte: "\r" alone was the classic Mac's. */
static char line_end(const uint8_t *bytes, size_t size)
{
    return memchr(bytes, '\n', size) ? '\n' : '\r';
}

fsc_status file_list_screen(const char *name, const uint8_t *start, size_t size, fsc_error *error)
{
    /* UTF-16 is full of zero bytes, so they stand for lines only if nothing else does. */
    const size_t lines = count_byte(start, size, line_end(start, size));
    const size_t zeros = count_byte(start, size, '\0');
    if ((lines ? lines : zeros) > FILE_LIST_MOST_LINES) {
        return fsc_fail(error, FSC_ERROR_LIMIT, "%s: a list may have at most %d lines", name,
                        FILE_LIST_MOST_LINES);
    }
    if (size / (lines + zeros + 1) > LONGEST_LINE) {
        return fsc_fail(error, FSC_ERROR_LIMIT, "%s: its lines are too long to be paths", name);
    }
    return FSC_OK;
}

/* Copies `line` without the spaces around it, and then without a pair of quotes. */
static void strip(const char *line, char *bare)
{
    static const char spaces[] = " \t\r";
    line += strspn(line, spaces);
    size_t length = strlen(line);
    while (length > 0 && strchr(spaces, line[length - 1])) {
        length--;
    }
    if (length >= 2 && (*line == '"' || *line == '\'') && line[length - 1] == *line) {
        line++;
        length -= 2;
    }
    memcpy(bare, line, length);
    bare[length] = '\0';
}

static fsc_status parse_lines(const uint8_t *bytes, size_t size, file_list_visitor *visit,
                              void *data, fsc_error *error)
{
    const bool exact = memchr(bytes, '\0', size);
    const int separator = exact ? '\0' : line_end(bytes, size);
    char written[LONGEST_LINE + 1];
    char bare[LONGEST_LINE + 1];
    fsc_status status = FSC_OK;
    for (size_t start = 0, number = 1; status == FSC_OK && start < size; number++) {
        const uint8_t *end = memchr(bytes + start, separator, size - start);
        const size_t length = end ? (size_t)(end - bytes) - start : size - start;
        if (length > LONGEST_LINE) {
            return fsc_fail(error, FSC_ERROR_LIMIT, "line %zu is too long to be a path", number);
        }
        memcpy(written, bytes + start, length);
        written[!exact && length > 0 && written[length - 1] == '\r' ? length - 1 : length] = '\0';
        start += length + 1;
        strip(written, bare);
        const char *path = exact ? written : bare;
        status = *path ? visit(data, written, path) : FSC_OK;
    }
    return status;
}

/* Split at its zero bytes, UTF-16 would give paths of one letter, such as "." and "/". The first
 * two bytes cannot tell, since `find . -print0` starts just as UTF-16 does. So this looks for a
 * line end before a zero, or for two such paths in a row of which one is a dot or a slash. */
static bool seems_utf16(const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at + 1 < size; at++) {
        const uint8_t *next = bytes + at;
        const bool two_letters =
            (at == 0 || !next[-1]) && at + 3 < size && next[0] && !next[1] && next[2] && !next[3];
        if ((next[0] == '\n' && !next[1]) ||
            (two_letters && (strchr("./", next[0]) || strchr("./", next[2])))) {
            return true;
        }
    }
    return false;
}

fsc_status file_list_parse(const uint8_t *bytes, size_t size, file_list_visitor *visit, void *data,
                           fsc_error *error)
{
    const bool big_endian = BYTES_MATCH(bytes, size, 0, "\xfe\xff");
    if (!big_endian && !BYTES_MATCH(bytes, size, 0, "\xff\xfe")) {
        const size_t mark = BYTES_MATCH(bytes, size, 0, "\xef\xbb\xbf") ? 3 : 0;
        if (!mark && seems_utf16(bytes, size)) {
            return fsc_fail(
                error, FSC_ERROR_CONFIG,
                "the list seems to be UTF-16 with no byte order mark; save it as UTF-8");
        }
        return size ? parse_lines(bytes + mark, size - mark, visit, data, error) : FSC_OK;
    }
    char *text = NULL;
    size_t length = 0;
    fsc_status status = os_text_convert(bytes + 2, size - 2, big_endian ? OS_UTF16_BE : OS_UTF16_LE,
                                        OS_UTF8, &text, &length, error);
    if (status == FSC_OK) {
        status = parse_lines((const uint8_t *)text, length, visit, data, error);
    }
    free(text);
    return status;
}
