#include "chain/user/tokens.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOOK_AHEAD = 3 };

int fsc_word_length(const char *text)
{
    const char *end = text;
    while ((*end >= 'a' && *end <= 'z') || (*end >= 'A' && *end <= 'Z') ||
           (*end >= '0' && *end <= '9') || *end == '_') {
        end++;
    }
    return (int)(end - text);
}

/* Where the line ends. A backslash continues it. */
static const char *end_of_line(const char *text)
{
    while (*text && (*text != '\n' || text[-1] == '\\')) {
        text++;
    }
    return text;
}

static const char *end_of_literal(const char *text)
{
    const char quote = *text++;
    while (*text != quote && *text != '\n' && *text) {
        text += *text == '\\' && text[1] ? 2 : 1;
    }
    return text + (*text == quote);
}

static const char *end_of_token(const char *text)
{
    if (text[0] == '/' && text[1] == '/') {
        return end_of_line(text);
    }
    if (text[0] == '/' && text[1] == '*') {
        const char *end = text + 2;
        while (*end && (end[0] != '*' || end[1] != '/')) {
            end++;
        }
        return *end ? end + 2 : end;
    }
    if (*text == '"' || *text == '\'') {
        return end_of_literal(text);
    }
    return text + (fsc_word_length(text) > 0 ? fsc_word_length(text) : 1);
}

static const char *end_of_directive(const char *text)
{
    while (*text && (*text != '\n' || text[-1] == '\\')) {
        text = end_of_token(text);
    }
    return text;
}

fsc_token fsc_directive_word(const fsc_token *directive, int index)
{
    fsc_token word = {directive->start + 1, 0, directive->line};
    for (; index >= 0; index--) {
        word.start += word.length;
        word.start += strspn(word.start, " \t");
        word.length = fsc_word_length(word.start);
    }
    return word;
}

/* How many conditionals are open from #if 0 on, once this directive is passed. */
static int depth_after(const fsc_token *directive, int depth)
{
    const fsc_token name = fsc_directive_word(directive, 0);
    const fsc_token condition = fsc_directive_word(directive, 1);
    if (depth == 0) {
        return fsc_token_is(&name, "if") && fsc_token_is(&condition, "0");
    }
    if (fsc_token_is(&name, "endif") || (depth == 1 && fsc_token_is_any(&name, "else elif"))) {
        return depth - 1;
    }
    return depth + fsc_token_is_any(&name, "if ifdef ifndef");
}

/* A list with no memory is only counted. */
static void add(fsc_token_list *list, fsc_token token)
{
    if (list->tokens) {
        list->tokens[list->count] = token;
    }
    list->count++;
}

static void scan(fsc_source *source)
{
    int line = 1;
    int hidden = 0;
    bool starts_line = true;
    for (const char *text = source->text; *text;) {
        const bool is_directive = starts_line && *text == '#';
        const bool is_space = strchr(" \t\n\f\v", *text) != NULL;
        const bool is_comment = text[0] == '/' && (text[1] == '/' || text[1] == '*');
        const char *end = is_directive ? end_of_directive(text) : end_of_token(text);
        const fsc_token token = {text, (int)(end - text), line};
        if (is_directive) {
            hidden = depth_after(&token, hidden);
        }
        if (!hidden && is_directive) {
            add(&source->directives, token);
        } else if (!hidden && is_comment && starts_line && text[1] == '/') {
            add(&source->comments, token);
        } else if (!hidden && !is_space && !is_comment) {
            add(&source->code, token);
        }
        starts_line = *text == '\n' || (starts_line && is_space);
        for (; text < end; text++) {
            line += *text == '\n';
        }
    }
}

static bool make_room(fsc_token_list *list)
{
    const int room = list->count + LOOK_AHEAD;
    *list = (fsc_token_list){calloc((size_t)room, sizeof *list->tokens), 0};
    for (int index = 0; list->tokens && index < room; index++) {
        list->tokens[index].start = "";
    }
    return list->tokens != NULL;
}

bool fsc_source_scan(const char *file, const char *text, fsc_source *source)
{
    *source = (fsc_source){.file = file, .text = text};
    scan(source);
    if (!make_room(&source->code) || !make_room(&source->comments) ||
        !make_room(&source->directives)) {
        return false;
    }
    scan(source);
    return true;
}

void fsc_source_destroy(fsc_source *source)
{
    free(source->code.tokens);
    free(source->comments.tokens);
    free(source->directives.tokens);
}

fsc_status fsc_source_fail(const fsc_source *source, int line, fsc_error *error, const char *format,
                           ...)
{
    char cause[FSC_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fsc_fail(error, FSC_ERROR_CONFIG, "%s, line %d: %s", source->file, line, cause);
}

bool fsc_tokens_equal(const fsc_token *first, const fsc_token *second)
{
    return first->length == second->length &&
           memcmp(first->start, second->start, (size_t)first->length) == 0;
}

bool fsc_token_is(const fsc_token *token, const char *text)
{
    return fsc_tokens_equal(token, &(fsc_token){text, (int)strlen(text), 0});
}

bool fsc_token_is_any(const fsc_token *token, const char *words)
{
    while (*words) {
        const fsc_token word = {words, (int)strcspn(words, " "), 0};
        if (fsc_tokens_equal(token, &word)) {
            return true;
        }
        words += word.length + (words[word.length] == ' ');
    }
    return false;
}

const fsc_token *fsc_token_after_brackets(const fsc_token *opening)
{
    const char opens = *opening->start;
    const char closes = opens == '(' ? ')' : '}';
    int depth = 0;
    const fsc_token *token = opening;
    do {
        depth += (*token->start == opens) - (*token->start == closes);
        token++;
    } while (depth > 0 && token->length > 0);
    return token;
}
