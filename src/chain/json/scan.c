#include "chain/json/scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "chain/names.h"
#include "chain/number.h"

enum { MAX_DEPTH = 32 };

typedef struct scanner {
    fsc_json *json;
    const char *text;
    size_t at;
    int line;
    size_t capacity; /* of the nodes */
    fsc_error *error;
} scanner;

static const char byte_order_mark[] = "\uFEFF";
static const char digits[] = "0123456789";
static const char word_ends[] = " \t\r\n,:[]{}\"/";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

fsc_status fsc_json_fail_at(const fsc_json *json, int line, fsc_error *error)
{
    return fsc_fail(error, error->status, "%s, line %d: %s", json->source, line, error->message);
}

static fsc_status fail(const scanner *scan, const char *fault)
{
    fsc_fail(scan->error, FSC_ERROR_CONFIG, "%s", fault);
    return fsc_json_fail_at(scan->json, scan->line, scan->error);
}

static const char *hint_for(const char *text)
{
    if (*text == '\'' || starts_with(text, "\u201C") || starts_with(text, "\u201D") ||
        starts_with(text, "\u201E") || starts_with(text, "\u2018")) {
        return "; use straight double quotes (\")";
    }
    if (starts_with(text, "/*")) {
        return "; this comment has no */";
    }
    return *text == '#' ? "; a comment starts with //" : "";
}

static fsc_status expected(const scanner *scan, const char *wanted)
{
    const char *text = scan->text + scan->at;
    if (*text == '\0') {
        fsc_fail(scan->error, FSC_ERROR_CONFIG, "expected %s, but the text ends", wanted);
        return fsc_json_fail_at(scan->json, scan->line, scan->error);
    }
    size_t length = *text == '"' ? 1 + strcspn(text + 1, "\"\r\n") : strcspn(text, word_ends);
    length += length == 0 || (*text == '"' && text[length] == '"');
    const fsc_excerpt found = fsc_excerpt_of_bytes(text, length);
    fsc_fail(scan->error, FSC_ERROR_CONFIG, "expected %s, but found `%s`%s", wanted, found.text,
             hint_for(text));
    return fsc_json_fail_at(scan->json, scan->line, scan->error);
}

size_t fsc_json_comment_length(const char *text)
{
    if (starts_with(text, "//")) {
        return strcspn(text, "\r\n");
    }
    if (!starts_with(text, "/*")) {
        return 0;
    }
    for (size_t at = 2; text[at]; at++) {
        if (text[at] == '*' && text[at + 1] == '/') {
            return at + 2;
        }
    }
    return 0;
}

/* The length of the space or comment at `text`, or 0. No-break and zero-width spaces count, since
 * text pasted from a web page has them. */
static size_t space_length(const char *text)
{
    static const char *const spaces[] = {" ", "\n", "\r", "\t", "\u00A0", "\u200B", "\u202F"};
    for (size_t index = 0; index < sizeof spaces / sizeof *spaces; index++) {
        if (starts_with(text, spaces[index])) {
            return strlen(spaces[index]);
        }
    }
    return fsc_json_comment_length(text);
}

/* Skips spaces and comments, blanking them in the strict text. Returns the next character. */
static char peek(scanner *scan)
{
    for (size_t length; (length = space_length(scan->text + scan->at)) > 0;) {
        for (const size_t end = scan->at + length; scan->at < end; scan->at++) {
            const char *text = scan->text + scan->at;
            scan->line += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
            scan->json->strict[scan->at] = ' ';
        }
    }
    return scan->text[scan->at];
}

/* The value of \uXXXX, or 0. */
static uint32_t escaped_unit(const char *text)
{
    char hex[5] = {0};
    if (!starts_with(text, "\\u") || strspn(text + 2, "0123456789abcdefABCDEF") < 4) {
        return 0;
    }
    return (uint32_t)strtoul(memcpy(hex, text + 2, 4), NULL, 16);
}

static bool is_high_surrogate(uint32_t unit)
{
    return unit >= 0xD800 && unit < 0xDC00;
}

static bool is_low_surrogate(uint32_t unit)
{
    return unit >= 0xDC00 && unit < 0xE000;
}

/* 0 if the escape is not valid, or stands for a zero byte, which would cut a C string short. */
static int escape_length(const char *text)
{
    if (text[1] != '\0' && strchr("\"\\/bfnrt", text[1])) {
        return 2;
    }
    const uint32_t unit = escaped_unit(text);
    if (is_high_surrogate(unit)) {
        return is_low_surrogate(escaped_unit(text + 6)) ? 12 : 0;
    }
    return unit == 0 || is_low_surrogate(unit) ? 0 : 6;
}

static fsc_status scan_string(scanner *scan)
{
    for (scan->at++; scan->text[scan->at] != '"';) {
        const char *text = scan->text + scan->at;
        uint32_t character = ' ';
        const int length = *text == '\\' ? escape_length(text) : os_utf8_read(text, &character);
        if (length == 0) {
            return fail(scan, *text == '\\'
                                  ? "a backslash starts no valid escape; write one as \\\\"
                                  : "this text is not UTF-8; save the file as UTF-8");
        }
        if (character == '\0' || character == '\n' || character == '\r') {
            return fail(scan, "a closing quote is missing");
        }
        if (character < ' ') {
            return fail(scan, "a tab or a control character stands between quotes");
        }
        scan->at += (size_t)length;
    }
    scan->at++;
    return FSC_OK;
}

/* 0 unless the text starts with a number as JSON writes one. */
static size_t number_length(const char *text)
{
    size_t at = *text == '-';
    size_t count = strspn(text + at, digits);
    if (count == 0 || (count > 1 && text[at] == '0')) {
        return 0;
    }
    at += count;
    if (text[at] == '.' && (count = strspn(text + at + 1, digits)) > 0) {
        at += 1 + count;
    }
    if (text[at] == 'e' || text[at] == 'E') {
        const size_t sign = text[at + 1] == '+' || text[at + 1] == '-';
        count = strspn(text + at + 1 + sign, digits);
        at += count > 0 ? 1 + sign + count : 0;
    }
    return at;
}

/* A number, true, false or null. */
static fsc_status scan_word(scanner *scan)
{
    const char *text = scan->text + scan->at;
    const size_t length = starts_with(text, "false") ? 5
                          : starts_with(text, "true") || starts_with(text, "null")
                              ? 4
                              : number_length(text);
    if (length >= FSC_NUMBER_SIZE) {
        return fail(scan, "a number has too many digits");
    }
    if (length == 0 || !(strchr(word_ends, text[length]) || space_length(text + length) > 0)) {
        const bool numeric = *text != '\0' && strchr("0123456789+-.", *text);
        return expected(scan, numeric ? "a number written as 2, -0.5 or 1e-3"
                                      : "a number, true, false, \"text in quotes\", [ or {");
    }
    scan->at += length;
    return FSC_OK;
}

static fsc_status scan_key(scanner *scan)
{
    const char *text = scan->text + scan->at;
    if (strspn(text, digits) > 0 && text[-1] == ',' && strspn(text - 2, digits) > 0) {
        return fail(scan, "a number has a decimal comma; write a point, as in 1.5");
    }
    if (*text != '"') {
        return expected(scan, "a key in double quotes, or }");
    }
    const fsc_status status = scan_string(scan);
    if (status != FSC_OK) {
        return status;
    }
    if (peek(scan) != ':') {
        return expected(scan, "a colon after the key");
    }
    scan->at++;
    return FSC_OK;
}

static fsc_status scan_node(scanner *scan, bool keyed, int depth);

static fsc_status scan_members(scanner *scan, char closer, int depth)
{
    if (depth == MAX_DEPTH) {
        return fail(scan, "brackets are nested too deeply");
    }
    const int opening_line = scan->line;
    scan->at++;
    while (peek(scan) != closer) {
        const size_t member = scan->json->node_count;
        const fsc_status status = scan_node(scan, closer == '}', depth + 1);
        if (status != FSC_OK) {
            return status;
        }
        if (peek(scan) == ',') {
            const size_t comma = scan->at++;
            scan->json->nodes[member].comma = comma;
            scan->json->strict[comma] = peek(scan) == closer ? ' ' : ',';
        } else if (peek(scan) != closer) {
            char wanted[64];
            snprintf(wanted, sizeof wanted, "a comma, or %c to close the %c on line %d", closer,
                     closer == '}' ? '{' : '[', opening_line);
            return expected(scan, wanted);
        }
    }
    scan->at++;
    return FSC_OK;
}

static bool add_node(scanner *scan)
{
    fsc_json *json = scan->json;
    if (json->node_count == scan->capacity) {
        scan->capacity = 2 * scan->capacity + 64;
        fsc_json_node *nodes = realloc(json->nodes, scan->capacity * sizeof *nodes);
        if (!nodes) {
            return false;
        }
        json->nodes = nodes;
    }
    json->nodes[json->node_count++] = (fsc_json_node){.line = scan->line, .member_start = scan->at};
    return true;
}

static fsc_status scan_node(scanner *scan, bool keyed, int depth)
{
    const size_t index = scan->json->node_count;
    if (!add_node(scan)) {
        return fsc_fail(scan->error, FSC_ERROR_MEMORY, "out of memory for a config");
    }
    fsc_status status = keyed ? scan_key(scan) : FSC_OK;
    if (status != FSC_OK) {
        return status;
    }
    const char first = peek(scan);
    scan->json->nodes[index].start = scan->at;
    if (first == '{' || first == '[') {
        status = scan_members(scan, first == '{' ? '}' : ']', depth);
    } else {
        status = first == '"' ? scan_string(scan) : scan_word(scan);
    }
    scan->json->nodes[index].end = scan->at;
    return status;
}

fsc_status fsc_json_scan(fsc_json *json, fsc_error *error)
{
    scanner scan = {.json = json, .text = json->text.bytes, .line = 1, .error = error};
    json->strict = strdup(json->text.bytes);
    if (!json->strict) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a config");
    }
    if (starts_with(scan.text, byte_order_mark)) {
        scan.at = strlen(byte_order_mark);
        memset(json->strict, ' ', scan.at);
    }
    if (peek(&scan) != '{') {
        return expected(&scan, "a config, as in {\"chains\": {\"NAME\": [STAGES]}}");
    }
    const fsc_status status = scan_node(&scan, false, 0);
    if (status == FSC_OK && peek(&scan) != '\0') {
        return expected(&scan, "nothing after the config's last }");
    }
    return status;
}
