#include "io/decoders/npy/npy_header.h"

#include "io/common/bytes.h"

enum { VERSION_OFFSET = 6, LENGTH_OFFSET = 8, MOST_WORD_BYTES = 32 };
#define LONGEST_AXIS (INT64_C(1) << 62)

typedef struct scanner {
    const uint8_t *next;
    const uint8_t *end;
} scanner;

/* The dictionary's three values. */
typedef struct entries {
    char type[MOST_WORD_BYTES]; /* such as "<f4" */
    bool structured;            /* the type is a list of fields; nothing after it was read */
    bool has_order;
    bool has_shape;
} entries;

static void skip_spaces(scanner *text)
{
    while (text->next < text->end && *text->next && strchr(" \t\r\n", *text->next)) {
        text->next++;
    }
}

/* Passes over `token` if that comes next. */
static bool accept(scanner *text, const char *token)
{
    skip_spaces(text);
    bool found = bytes_match(text->next, (size_t)(text->end - text->next), 0, token, strlen(token));
    text->next += found ? strlen(token) : 0;
    return found;
}

static bool read_string(scanner *text, char word[MOST_WORD_BYTES])
{
    if (!accept(text, "'") && !accept(text, "\"")) {
        return false;
    }
    const uint8_t *close = memchr(text->next, text->next[-1], (size_t)(text->end - text->next));
    if (!close || close - text->next >= MOST_WORD_BYTES) {
        return false;
    }
    memset(word, 0, MOST_WORD_BYTES);
    memcpy(word, text->next, (size_t)(close - text->next));
    text->next = close + 1;
    return true;
}

static bool read_number(scanner *text, int64_t *number)
{
    skip_spaces(text);
    const uint8_t *start = text->next;
    for (*number = 0; text->next < text->end && *text->next >= '0' && *text->next <= '9';
         text->next++) {
        *number = *number < LONGEST_AXIS / 10 ? *number * 10 + (*text->next - '0') : LONGEST_AXIS;
    }
    return text->next > start;
}

static bool read_shape(scanner *text, npy_header *header)
{
    header->axis_count = 0;
    if (!accept(text, "(")) {
        return false;
    }
    while (!accept(text, ")")) {
        if (header->axis_count == NPY_MOST_AXES ||
            !read_number(text, &header->shape[header->axis_count++])) {
            return false;
        }
        accept(text, "L"); /* Python 2's mark of a long integer */
        if (!accept(text, ",")) {
            return accept(text, ")");
        }
    }
    return true;
}

static bool read_entry(scanner *text, entries *found, npy_header *header)
{
    char key[MOST_WORD_BYTES];
    if (!read_string(text, key) || !accept(text, ":")) {
        return false;
    }
    if (strcmp(key, "descr") == 0) {
        found->structured = accept(text, "[");
        return !found->structured && read_string(text, found->type);
    }
    if (strcmp(key, "fortran_order") == 0) {
        header->fortran_order = accept(text, "True");
        found->has_order = header->fortran_order || accept(text, "False");
        return found->has_order;
    }
    found->has_shape = strcmp(key, "shape") == 0 && read_shape(text, header);
    return found->has_shape;
}

static bool read_dictionary(scanner *text, entries *found, npy_header *header)
{
    if (!accept(text, "{")) {
        return false;
    }
    while (!accept(text, "}")) {
        if (!read_entry(text, found, header)) {
            return false;
        }
        if (!accept(text, ",")) {
            return accept(text, "}");
        }
    }
    return true;
}

static fsc_status refuse_array(const decoding *job, const char *contents)
{
    return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED,
                    "NPY arrays of %s are not supported; save booleans, integers or floats",
                    contents);
}

static fsc_status read_type(const decoding *job, const char *type, npy_header *header)
{
    static const char *const refused[][2] = {
        {"O", "Python objects"}, {"c", "complex numbers"}, {"SUa", "text"},
        {"Mm", "times"},         {"V", "raw bytes"},
    };
    static const char *const accepted[] = {"b1", "u1", "u2", "u4", "u8", "i1",
                                           "i2", "i4", "i8", "f2", "f4", "f8"};
    bool swapped = *type == (NUMBER_BIG_ENDIAN ? '>' : '<');
    type += *type && strchr("<>|=", *type);
    for (size_t index = 0; index < sizeof accepted / sizeof *accepted; index++) {
        if (strcmp(type, accepted[index]) == 0) {
            number_kind kind = *type == 'f'   ? NUMBER_FLOAT
                               : *type == 'i' ? NUMBER_SIGNED
                                              : NUMBER_UNSIGNED;
            header->type = (number_type){kind, type[1] - '0', swapped, .white = *type == 'b'};
            return FSC_OK;
        }
    }
    for (size_t index = 0; *type && index < sizeof refused / sizeof *refused; index++) {
        if (strchr(refused[index][0], *type)) {
            return refuse_array(job, refused[index][1]);
        }
    }
    if (strcmp(type, "f12") == 0 || strcmp(type, "f16") == 0) {
        return refuse_array(job, "long doubles");
    }
    return decoding_corrupt(job, "its header names no known type");
}

fsc_status npy_header_read(const decoding *job, npy_header *header)
{
    *header = (npy_header){0};
    /* Every header is longer than this. */
    if (job->size < LENGTH_OFFSET + 4) {
        return decoding_truncated(job);
    }
    int version = job->bytes[VERSION_OFFSET];
    if (version < 1 || version > 3) {
        return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED,
                        "version %d of NPY is not supported, only 1 to 3", version);
    }
    const uint8_t *field = job->bytes + LENGTH_OFFSET;
    size_t start = LENGTH_OFFSET + (version == 1 ? 2 : 4);
    size_t length = version == 1 ? bytes_little16(field) : bytes_little32(field);
    if (length > job->source->size - start) {
        return decoding_truncated(job);
    }
    header->data_offset = start + length;
    size_t end = header->data_offset < job->size ? header->data_offset : job->size;
    scanner text = {job->bytes + start, job->bytes + end};
    entries found = {0};
    bool parsed = read_dictionary(&text, &found, header);
    if (found.structured) {
        return refuse_array(job, "structured records");
    }
    if (!parsed || !found.has_order || !found.has_shape) {
        return decoding_corrupt(job, "its header is not a dictionary of type, order and shape");
    }
    return read_type(job, found.type, header);
}
