#include "chain/user/arguments.h"

#define QUALIFIERS                                                                                 \
    "const volatile restrict __restrict __restrict__ __grid_constant__ register std :"
#define SIGNS "unsigned signed"

static const struct {
    const char *words;
    fsc_c_type type;
} known_types[] = {
    {"char int8_t", {1, 1, false, true}},
    {"uchar uint8_t uint8 u8 u_char bool", {1, 1, false, false}},
    {"short int16_t", {1, 2, false, true}},
    {"ushort uint16_t", {1, 2, false, false}},
    {"long int64_t ptrdiff_t", {1, 8, false, true}},
    {"size_t uint64_t", {1, 8, false, false}},
    {"int int32_t", {1, 4, false, true}},
    {"uint uint32_t", {1, 4, false, false}},
    {"float", {1, 4, true, true}},
    {"double", {1, 8, true, true}},
    {"uchar4", {4, 1, false, false}},
    {"float4", {4, 4, true, true}},
};

static fsc_c_type type_named(const fsc_token *word)
{
    for (size_t index = 0; index < sizeof known_types / sizeof *known_types; index++) {
        if (fsc_token_is_any(word, known_types[index].words)) {
            return known_types[index].type;
        }
    }
    return (fsc_c_type){0};
}

/* The type that some words make, as "unsigned short int" does. */
static fsc_c_type type_of_words(const fsc_token *first, const fsc_token *end)
{
    const fsc_c_type plain = {1, 4, false, true};
    fsc_c_type type = {0};
    bool is_unsigned = false;
    for (const fsc_token *word = first; word < end; word++) {
        is_unsigned |= fsc_token_is(word, "unsigned");
        if (fsc_token_is_any(word, SIGNS " int")) {
            type = type.channels ? type : plain;
        } else if (!fsc_token_is_any(word, QUALIFIERS)) {
            type = type_named(word);
            if (type.channels == 0) {
                return type;
            }
        }
    }
    type.is_signed &= !is_unsigned;
    return type;
}

/* The type that "typedef WORDS NAME;" gives a name. */
static fsc_c_type type_defined_as(const fsc_source *source, const fsc_token *name)
{
    const fsc_token *start = NULL;
    for (const fsc_token *token = source->code.tokens; token < name; token++) {
        if (start && fsc_tokens_equal(token, name) && fsc_token_is(token + 1, ";")) {
            return type_of_words(start, token);
        }
        if (fsc_token_is_any(token, "typedef ;")) {
            start = fsc_token_is(token, "typedef") ? token + 1 : NULL;
        }
    }
    return (fsc_c_type){0};
}

static fsc_argument read_argument(const fsc_source *source, const fsc_token *first,
                                  const fsc_token *end)
{
    fsc_argument argument = {.name = {"", 0, first->line}};
    const fsc_token *type_end = end;
    const fsc_token *type_word = NULL;
    for (const fsc_token *token = first; token < end && !fsc_token_is(token, "="); token++) {
        const bool is_word = fsc_word_length(token->start) > 0 && *token->start > '9' &&
                             !fsc_token_is_any(token, QUALIFIERS);
        const bool is_name =
            is_word && type_word && !fsc_token_is_any(token, SIGNS " char short int long");
        argument.pointers += fsc_token_is_any(token, "* [");
        argument.constant |= argument.pointers == 0 && fsc_token_is(token, "const");
        if (type_end == end && (is_name || argument.pointers > 0)) {
            type_end = token;
        }
        argument.name = is_name ? *token : argument.name;
        type_word = is_word && !type_word ? token : type_word;
    }
    argument.type = type_of_words(first, type_end);
    if (argument.type.channels == 0 && type_word && !fsc_token_is(type_end - 1, "&")) {
        argument.type = type_defined_as(source, type_word);
    }
    return argument;
}

fsc_argument_list fsc_read_arguments(const fsc_source *source, const fsc_token *opening)
{
    fsc_argument_list list = {0};
    const fsc_token *first = opening + 1;
    for (const fsc_token *token = first; list.count <= FSC_RAW_ARGUMENTS; token++) {
        while (fsc_token_is(token, "(")) {
            token = fsc_token_after_brackets(token);
        }
        const bool is_last = token->length == 0 || fsc_token_is_any(token, ") { ;");
        if (token > first && (is_last || fsc_token_is(token, ","))) {
            list.arguments[list.count++] = read_argument(source, first, token);
            first = token + 1;
        }
        if (is_last) {
            break;
        }
    }
    return list;
}
