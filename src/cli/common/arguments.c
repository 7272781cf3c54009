#include "cli/common/arguments.h"

#include "platform/wording/spelling.h"

#include <filterscope/config.h>
#include <filterscope/frame.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 64, LONGEST_NAME = 64 };

typedef struct parser {
    const option *known[MOST_OPTIONS + 1];
    char *const *words;
    int count;
    int next;
    arguments *parsed;
} parser;

static fsc_status unknown_option(const parser *parse, const char *word, fsc_error *error)
{
    const char *names[MOST_OPTIONS + 1] = {NULL};
    for (int index = 0; parse->known[index]; index++) {
        names[index] = parse->known[index]->name;
    }
    const int length = (int)strcspn(word, "=");
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "%.*s", length, word);
    const char *bare = name + strspn(name, "-");
    const char *similar = os_similar_name(bare, names);
    if (!similar) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "unknown option %s; --help lists them", name);
    }
    return fsc_fail(error, FSC_ERROR_CONFIG, "unknown option %s; did you mean --%s?", name,
                    similar);
}

static const option *find_name(const parser *parse, const char *name, size_t length)
{
    for (const option *const *known = parse->known; *known; known++) {
        if (strlen((*known)->name) == length && strncmp((*known)->name, name, length) == 0) {
            return *known;
        }
    }
    return NULL;
}

static const option *find_letter(const parser *parse, char letter)
{
    const option *const *known = parse->known;
    while (*known && (*known)->letter != letter) {
        known++;
    }
    return *known;
}

/* Whether a word where a value should be is really the next option, as after an unset shell
 * variable. */
static bool is_option(const parser *parse, const char *word)
{
    return word[0] == '-' && word[1] != '\0' &&
           (word[1] == '-' || (word[2] == '\0' && find_letter(parse, word[1])));
}

/* `value` is what was joined to the option, or NULL. */
static fsc_status take(parser *parse, const option *found, const char *value, fsc_error *error)
{
    if (!found->value && value) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--%s takes no value", found->name);
    }
    if (found->value && !value) {
        if (parse->next == parse->count || is_option(parse, parse->words[parse->next])) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "--%s needs a value: %s", found->name,
                            found->value);
        }
        value = parse->words[parse->next++];
    }
    if (value && *value == '\0') {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--%s was given an empty %s", found->name,
                        found->value);
    }
    arguments *parsed = parse->parsed;
    const char *earlier = arguments_text(parsed, found->name);
    if (value && earlier && !found->repeats && strcmp(earlier, value) != 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--%s is given twice, as \"%s\" and as \"%s\"",
                        found->name, earlier, value);
    }
    if (!earlier || (value && found->repeats)) {
        parsed->options[parsed->option_count] = found;
        parsed->values[parsed->option_count++] = value ? value : "";
    }
    return FSC_OK;
}

static fsc_status take_long(parser *parse, const char *word, fsc_error *error)
{
    const size_t length = strcspn(word + 2, "=");
    const option *found = find_name(parse, word + 2, length);
    if (!found) {
        return unknown_option(parse, word, error);
    }
    return take(parse, found, word[2 + length] ? word + 3 + length : NULL, error);
}

/* Flags may share a dash, and the last letter's value may follow it at once. */
static fsc_status take_short(parser *parse, const char *word, fsc_error *error)
{
    if (find_name(parse, word + 1, strcspn(word + 1, "="))) {
        return unknown_option(parse, word, error);
    }
    fsc_status status = FSC_OK;
    for (const char *letter = word + 1; *letter && status == FSC_OK; letter++) {
        const option *found = find_letter(parse, *letter);
        if (!found) {
            return unknown_option(parse, word, error);
        }
        if (found->value) {
            return take(parse, found, letter[1] ? letter + 1 + (letter[1] == '=') : NULL, error);
        }
        status = take(parse, found, NULL, error);
    }
    return status;
}

fsc_status arguments_parse(const option *const *tables, int count, char *const *words,
                           arguments *parsed, fsc_error *error)
{
    parser parse = {.words = words, .count = count, .parsed = parsed};
    for (int known = 0; *tables; tables++) {
        for (const option *entry = *tables; entry->name && known < MOST_OPTIONS; entry++) {
            parse.known[known++] = entry;
        }
    }
    const size_t capacity = (size_t)count + MOST_OPTIONS;
    *parsed = (arguments){.operands = calloc(capacity, sizeof(char *)),
                          .options = calloc(capacity, sizeof(option *)),
                          .values = calloc(capacity, sizeof(char *))};
    if (!parsed->operands || !parsed->options || !parsed->values) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the command line");
    }
    fsc_status status = FSC_OK;
    for (bool only_operands = false; parse.next < count && status == FSC_OK;) {
        const char *word = words[parse.next++];
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            parsed->operands[parsed->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else {
            status = (word[1] == '-' ? take_long : take_short)(&parse, word, error);
        }
    }
    return status;
}

void arguments_destroy(arguments *parsed)
{
    free(parsed->operands);
    free(parsed->options);
    free(parsed->values);
    *parsed = (arguments){0};
}

const char *arguments_text_at(const arguments *given, const char *name, int index)
{
    for (int at = 0; at < given->option_count; at++) {
        if (strcmp(given->options[at]->name, name) == 0 && index-- == 0) {
            return given->values[at];
        }
    }
    return NULL;
}

const char *arguments_text(const arguments *given, const char *name)
{
    return arguments_text_at(given, name, 0);
}

bool arguments_has(const arguments *given, const char *name)
{
    return arguments_text(given, name) != NULL;
}

fsc_status arguments_integer(const arguments *given, const char *name, int minimum, int maximum,
                             int *value, fsc_error *error)
{
    const char *text = arguments_text(given, name);
    if (!text) {
        return FSC_OK;
    }
    char *end;
    const long long number = strtoll(text, &end, 10);
    if (*end != '\0' || number < minimum || number > maximum) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--%s must be a whole number from %d to %d, not \"%s\"", name, minimum,
                        maximum, text);
    }
    *value = (int)number;
    return FSC_OK;
}

fsc_status arguments_real(const arguments *given, const char *name, double minimum, double maximum,
                          double *value, fsc_error *error)
{
    const char *text = arguments_text(given, name);
    if (!text) {
        return FSC_OK;
    }
    char *end;
    const double number = strtod(text, &end);
    if (*end != '\0' || !(number >= minimum && number <= maximum)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--%s must be a number from %.15g to %.15g, not \"%s\"%s", name, minimum,
                        maximum, text, *end == ',' ? "; write a decimal point" : "");
    }
    *value = number;
    return FSC_OK;
}

fsc_status arguments_choice(const arguments *given, const char *name, const char *const *choices,
                            int *index, fsc_error *error)
{
    const char *text = arguments_text(given, name);
    if (!text) {
        return FSC_OK;
    }
    char list[FSC_MESSAGE_SIZE / 2] = "";
    for (int at = 0; choices[at]; at++) {
        if (os_same_name(text, choices[at])) {
            *index = at;
            return FSC_OK;
        }
        const size_t length = strlen(list);
        snprintf(list + length, sizeof list - length, "%s%s",
                 at == 0 ? "" : (choices[at + 1] ? ", " : " or "), choices[at]);
    }
    return fsc_fail(error, FSC_ERROR_CONFIG, "--%s must be %s, not \"%s\"", name, list, text);
}

bool arguments_match(const char *text, const char *separators, long long *numbers)
{
    for (;; separators++) {
        char *end;
        if (!isdigit((unsigned char)*text)) {
            return false;
        }
        *numbers++ = strtoll(text, &end, 10);
        if (tolower((unsigned char)*end) != *separators) {
            return false;
        }
        if (*separators == '\0') {
            return true;
        }
        text = end + 1;
    }
}

fsc_status arguments_size(const arguments *given, const char *name, int *width, int *height,
                          fsc_error *error)
{
    const char *text = arguments_text(given, name);
    if (!text) {
        return FSC_OK;
    }
    long long sides[2];
    fsc_error cause;
    if (!arguments_match(text, "x", sides)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--%s must be WxH, as in 1920x1080, not \"%s\"",
                        name, text);
    }
    if (fsc_frame_check_size(sides[0], sides[1], &cause) != FSC_OK) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--%s: %s", name, cause.message);
    }
    *width = (int)sides[0];
    *height = (int)sides[1];
    return FSC_OK;
}
