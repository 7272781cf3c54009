/* gcc and clang write "FILE:LINE:COLUMN: error: cause", NVRTC "FILE(LINE): error: cause", and PoCL
 * "error: FILE:LINE:COLUMN: cause". Their other lines, which quote code or give context, are left
 * out.
 */
#include "backends/user/messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "backends/user/advice.h"
#include "platform/text.h"

enum { MOST_MESSAGES = 20, LONGEST_LINE = 400, TEXT_SIZE = 2 * (MOST_MESSAGES + 1) * LONGEST_LINE };

typedef struct message {
    long line; /* in the user's text, or 0 */
    bool is_error;
    bool follows_text; /* it is in what is compiled after the user's text */
    char cause[LONGEST_LINE];
} message;

/* The user's line that a line of the log starts with, or 0. */
static long line_named_by(const char *text)
{
    const size_t length = strlen(FSC_USER_FILE);
    const bool named =
        strncmp(text, FSC_USER_FILE, length) == 0 && (text[length] == ':' || text[length] == '(');
    return named ? strtol(text + length + 1, NULL, 10) : 0;
}

static bool read_message(const char *text, message *found)
{
    static const char *const kinds[] = {": error", ": fatal error", ": catastrophic error",
                                        ": warning"};
    enum { KINDS = sizeof kinds / sizeof *kinds, WARNING = KINDS - 1 };
    const char *first = NULL;
    for (int kind = 0; kind < KINDS && *text != ' '; kind++) {
        const char *place = strstr(text, kinds[kind]);
        if (place && (!first || place < first)) {
            first = place;
            found->is_error = kind != WARNING;
        }
    }
    const char *colon = first ? strstr(first + 1, ": ") : NULL;
    const char *cause = colon ? colon + 2 : strstr(text, "undefined reference to");
    if (cause) {
        found->is_error |= !colon;
        found->line = line_named_by(text);
        found->follows_text = strncmp(text, FSC_ENTRY_FILE, strlen(FSC_ENTRY_FILE)) == 0;
        const char *option = strstr(cause, " [-W"); /* which the user neither set nor can change */
        (void)snprintf(found->cause, sizeof found->cause, "%.*s",
                       (int)(option ? (size_t)(option - cause) : strlen(cause)), cause);
        os_text_make_printable(found->cause);
    }
    return cause != NULL;
}

/* Gives a line of PoCL's the form of clang's. A place within a macro has a remark in <>. */
static void put_kind_after_place(char line[LONGEST_LINE])
{
    char kind[16];
    char place[64];
    int end = 0;
    if (sscanf(line, "%15[a-z]: %63[^ ]%n", kind, place, &end) == 2 && *place == '<') {
        const char *remark = strstr(line + end, ">: ");
        const bool remarked = remark && strncmp(line + end, " <", 2) == 0;
        char moved[LONGEST_LINE];
        (void)snprintf(moved, sizeof moved, "%s%s %s:%.300s", place, remarked ? ":" : "", kind,
                       remarked ? remark + 2 : line + end);
        memcpy(line, moved, sizeof moved);
    }
}

/* Copies the line at `*log`, as far as it fits, and moves past it. */
static void take_line(const char **log, char line[LONGEST_LINE])
{
    const size_t length = strcspn(*log, "\n");
    (void)snprintf(line, LONGEST_LINE, "%.*s", (int)length, *log);
    *log += length + ((*log)[length] == '\n');
}

/* A fault inside one of the prelude's macros is followed by a note of where the user wrote it. */
static long line_of_expansion(const char *log)
{
    char line[LONGEST_LINE];
    message next = {0};
    while (*log) {
        take_line(&log, line);
        if (read_message(line, &next)) {
            break;
        }
        if (line_named_by(line) > 0 && strstr(line, "in expansion of")) {
            return line_named_by(line);
        }
    }
    return 0;
}

static void add_advice(const fsc_user_code *code, message *found)
{
    const char *advice = found->line == 0 && found->follows_text
                             ? fsc_user_advice_past_end(found->cause)
                             : fsc_user_advice(code->form, found->cause);
    const size_t used = strlen(found->cause);
    if (found->is_error && advice) {
        (void)snprintf(found->cause + used, sizeof found->cause - used, " (%s)", advice);
    }
}

/* Whether an error may be no more than the result of an earlier one. */
static bool is_consequence(const message *found)
{
    return (found->follows_text && found->line == 0) || strstr(found->cause, "control reaches end");
}

/* The line's text with no indent, or "". */
static void quote_line(const fsc_user_code *code, long number, char line[LONGEST_LINE])
{
    const char *text = number > 0 ? code->text : "";
    for (; number > 1 && *text; number--) {
        text = strchr(text, '\n') + 1;
    }
    text += strspn(text, " \t");
    take_line(&text, line);
    for (char *tab = strchr(line, '\t'); tab; tab = strchr(tab, '\t')) {
        *tab = ' ';
    }
    os_text_make_printable(line);
}

static void add_message(const fsc_user_code *code, const message *found, fsc_text *text)
{
    char quoted[LONGEST_LINE];
    char number[24] = "";
    fsc_error heading; /* made as an error is, so that a long path leaves room for the cause */
    quote_line(code, found->line, quoted);
    if (found->line > 0) {
        (void)snprintf(number, sizeof number, ":%ld", found->line);
    }
    fsc_fail(&heading, FSC_OK, "%s%s: %s: %s", code->file, number,
             found->is_error ? "error" : "warning", found->cause);
    const size_t room = TEXT_SIZE - text->size;
    const size_t length = (size_t)snprintf(text->bytes + text->size, room, "%s%s%s\n",
                                           heading.message, *quoted ? "\n    " : "", quoted);
    text->size += length < room ? length : 0;
    text->bytes[text->size] = '\0';
}

static fsc_status refuse(const fsc_user_code *code, const message *fault, fsc_error *error)
{
    char quoted[LONGEST_LINE];
    quote_line(code, fault->line, quoted);
    if (fault->line <= 0) {
        return fsc_fail(error, FSC_ERROR_COMPILE, "%s: error: %s", code->file, fault->cause);
    }
    return fsc_fail(error, FSC_ERROR_COMPILE, "%s:%ld: error: %s%s%s", code->file, fault->line,
                    fault->cause, *quoted ? ", in: " : "", quoted);
}

fsc_status fsc_user_messages(const fsc_user_code *code, const char *log, bool failed,
                             fsc_text *messages, fsc_error *error)
{
    fsc_text text = {calloc(TEXT_SIZE, 1), 0};
    if (!text.bytes) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a compiler's messages");
    }
    message fault = {0};
    int count = 0;
    for (const char *rest = log; *rest;) {
        char line[LONGEST_LINE];
        message found = {0};
        take_line(&rest, line);
        put_kind_after_place(line);
        if (!read_message(line, &found)) {
            continue;
        }
        found.line = found.line > 0 ? found.line : line_of_expansion(rest);
        if (fault.is_error && is_consequence(&found)) {
            continue;
        }
        add_advice(code, &found);
        const bool is_first_fault = found.is_error && !fault.is_error;
        fault = is_first_fault ? found : fault;
        if (is_first_fault || ((found.is_error || found.line > 0) && count++ < MOST_MESSAGES)) {
            add_message(code, &found, &text);
        }
    }
    if (failed && !fault.is_error) {
        const char *said = *log ? log : "the compiler failed, and gave no reason";
        fault.is_error = true;
        take_line(&said, fault.cause);
        add_message(code, &fault, &text);
    }
    if (messages) {
        free(messages->bytes);
        *messages = text;
    } else {
        free(text.bytes);
    }
    return failed ? refuse(code, &fault, error) : FSC_OK;
}
