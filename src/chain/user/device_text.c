#include "chain/user/device_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define FOR_DEVICE "__global__ __device__ __constant__ __shared__ __managed__ constexpr"
#define FOR_TYPES "typedef struct class union enum using namespace static_assert"

enum { MOST_MACROS = 16 };

typedef struct editor {
    const fsc_source *source;
    char *copy;
    fsc_token macros[MOST_MACROS]; /* those that stand for one of FOR_DEVICE */
    int macro_count;
} editor;

static void blank(const editor *edit, const fsc_token *token)
{
    char *start = edit->copy + (token->start - edit->source->text);
    for (char *place = start; place < start + token->length; place++) {
        *place = *place == '\n' ? '\n' : ' ';
    }
}

static void read_directive(editor *edit, const fsc_token *directive)
{
    const fsc_token name = fsc_directive_word(directive, 0);
    const fsc_token first = fsc_directive_word(directive, 2);
    const fsc_token second = fsc_directive_word(directive, 3);
    if (fsc_token_is(&name, "include")) {
        blank(edit, directive);
    } else if (fsc_token_is(&name, "define") && edit->macro_count < MOST_MACROS &&
               (fsc_token_is_any(&first, FOR_DEVICE) || fsc_token_is_any(&second, FOR_DEVICE))) {
        edit->macros[edit->macro_count++] = fsc_directive_word(directive, 1);
    }
}

static bool marks_device_code(const editor *edit, const fsc_token *token)
{
    bool found = fsc_token_is_any(token, FOR_DEVICE);
    for (int index = 0; index < edit->macro_count; index++) {
        found |= fsc_tokens_equal(token, &edit->macros[index]);
    }
    return found;
}

/* Passes what opens or closes `extern "C" {` or a namespace, whose contents are declarations. */
static const fsc_token *after_scope_mark(const fsc_token *token)
{
    if (fsc_token_is_any(token, "extern namespace") && fsc_token_is(token + 2, "{")) {
        return token + 3;
    }
    if (fsc_token_is(token, "namespace") && fsc_token_is(token + 1, "{")) {
        return token + 2;
    }
    return token + fsc_token_is_any(token, "} ;");
}

/* A declaration ends at a semicolon, or with a function's body. */
static const fsc_token *end_of_declaration(const fsc_token *token, bool *is_function)
{
    bool assigned = false;
    *is_function = false;
    while (token->length > 0 && !fsc_token_is_any(token, "; }")) {
        const bool is_body = *is_function && fsc_token_is(token, "{");
        assigned |= fsc_token_is(token, "=");
        *is_function |= !assigned && fsc_token_is(token + 1, "(") &&
                        !fsc_token_is_any(token, "__align__ alignas __attribute__");
        token = fsc_token_is_any(token, "( {") ? fsc_token_after_brackets(token) : token + 1;
        if (is_body) {
            return token;
        }
    }
    return token + fsc_token_is(token, ";");
}

/* Whether a declaration is of a variable such as "struct timeval start;", or of a type with a
 * function's body in it. */
static bool has_host_shape(const fsc_token *first, const fsc_token *end)
{
    bool inside = false;
    for (const fsc_token *token = first; token < end; token++) {
        const bool opens = fsc_token_is(token, "{");
        if (inside
                ? opens && fsc_token_is_any(token - 1, ") const")
                : fsc_token_is(token, "struct") && !fsc_token_is(first, "typedef") &&
                      fsc_word_length(token[2].start) > 0 && fsc_token_is_any(token + 3, "; ,")) {
            return true;
        }
        inside |= opens;
    }
    return false;
}

/* Device code can use its own functions and variables, and any type or constant. One that names a
 * library's, as in std::string, cannot be meant for it. */
static bool is_for_device(const editor *edit, const fsc_token *first, const fsc_token *end,
                          bool is_function)
{
    bool usable = fsc_token_is_any(first, FOR_TYPES);
    bool of_library = fsc_token_is(first, "using") && fsc_token_is(first + 1, "namespace");
    for (const fsc_token *token = first; token < end; token++) {
        if (marks_device_code(edit, token)) {
            return true;
        }
        usable |= !is_function && fsc_token_is_any(token, "const struct");
        of_library |= fsc_token_is_any(token, "std cv thrust cudaEvent_t cudaStream_t FILE");
    }
    return usable && !of_library && !has_host_shape(first, end);
}

static void blank_host_code(const editor *edit)
{
    for (const fsc_token *token = edit->source->code.tokens; token->length > 0;) {
        if (after_scope_mark(token) != token) {
            token = after_scope_mark(token);
            continue;
        }
        bool is_function = false;
        const fsc_token *end = end_of_declaration(token, &is_function);
        const bool kept = is_for_device(edit, token, end, is_function);
        for (; token < end; token++) {
            if (!kept) {
                blank(edit, token);
            }
        }
    }
}

/* `long long` is `long` on every device but OpenCL's, where it has 128 bits. So each becomes
 * `long`, and each suffix LL an L, in macros too. */
static void shorten_long_longs(char *text)
{
    bool after_long = false;
    for (int length = 0; *text; text += length > 0 ? length : 1) {
        length = fsc_word_length(text);
        const bool is_long = length == 4 && strncmp(text, "long", 4) == 0;
        if (is_long && after_long) {
            memset(text, ' ', 4);
        }
        for (int index = 2; isdigit((unsigned char)*text) && index < length; index++) {
            if (tolower((unsigned char)text[index]) == 'l' && text[index] == text[index - 1]) {
                memmove(text + index - 1, text + index, (size_t)(length - index));
                text[length - 1] = ' ';
            }
        }
        after_long = is_long || (after_long && isspace((unsigned char)*text));
    }
}

static bool has_initial_value(const fsc_token *token, const fsc_token *end)
{
    while (token < end && !fsc_token_is(token, "=")) {
        token = fsc_token_is(token, "{") ? fsc_token_after_brackets(token) : token + 1;
    }
    return token < end;
}

/* Puts the mark in front of each variable that has a value and lies outside any function. */
static void mark_tables(editor *edit)
{
    static const char mark[] = "FSC_TABLE ";
    const fsc_source *source = edit->source;
    char *marked = malloc(strlen(edit->copy) + 1 + (size_t)source->code.count * strlen(mark));
    char *end_of_marked = marked;
    size_t copied = 0;
    for (const fsc_token *token = source->code.tokens; marked && token->length > 0;) {
        bool is_function = false;
        const fsc_token *end = end_of_declaration(token, &is_function);
        if (!is_function && has_initial_value(token, end)) {
            const size_t start = (size_t)(token->start - source->text);
            memcpy(end_of_marked, edit->copy + copied, start - copied);
            end_of_marked = stpcpy(end_of_marked + (start - copied), mark);
            copied = start;
        }
        token = end > token ? end : token + 1;
    }
    if (marked) {
        stpcpy(end_of_marked, edit->copy + copied);
    }
    free(edit->copy);
    edit->copy = marked;
}

char *fsc_device_text(const fsc_source *source, fsc_filter_form form)
{
    editor edit = {.source = source, .copy = strdup(source->text)};
    for (int index = 0; edit.copy && index < source->directives.count; index++) {
        read_directive(&edit, &source->directives.tokens[index]);
    }
    if (edit.copy && form == FSC_FORM_RAW) {
        blank_host_code(&edit);
    } else if (edit.copy) {
        shorten_long_longs(edit.copy);
        mark_tables(&edit);
    }
    return edit.copy;
}
