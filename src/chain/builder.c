#include "chain/builder.h"

#include <stdlib.h>
#include <string.h>

#include "chain/number.h"

fsc_builder fsc_builder_fixed(char *bytes, size_t capacity)
{
    if (bytes && capacity > 0) {
        bytes[0] = '\0';
    }
    return (fsc_builder){.bytes = bytes, .capacity = bytes ? capacity : 0, .fixed = true};
}

static void grow(fsc_builder *builder, size_t needed)
{
    const size_t capacity = 2 * needed + 64;
    char *bytes = realloc(builder->bytes, capacity);
    if (!bytes) {
        builder->failed = true;
        return;
    }
    builder->bytes = bytes;
    builder->capacity = capacity;
}

void fsc_builder_add_bytes(fsc_builder *builder, const char *bytes, size_t count)
{
    if (!builder->fixed && !builder->failed && builder->size + count >= builder->capacity) {
        grow(builder, builder->size + count);
    }
    if (builder->failed) {
        return;
    }
    if (builder->size < builder->capacity) {
        const size_t room = builder->capacity - builder->size - 1;
        const size_t fitting = count < room ? count : room;
        memcpy(builder->bytes + builder->size, bytes, fitting);
        builder->bytes[builder->size + fitting] = '\0';
    }
    builder->size += count;
}

void fsc_builder_add(fsc_builder *builder, const char *text)
{
    fsc_builder_add_bytes(builder, text, strlen(text));
}

void fsc_builder_add_number(fsc_builder *builder, double value)
{
    fsc_builder_add(builder, fsc_number_write(value).text);
}

void fsc_builder_add_names(fsc_builder *builder, const char *const *names, const char *last)
{
    for (int index = 0; names[index]; index++) {
        if (index > 0) {
            fsc_builder_add(builder, names[index + 1] ? ", " : last);
        }
        fsc_builder_add(builder, names[index]);
    }
}

fsc_status fsc_builder_finish(fsc_builder *builder, fsc_text *text, fsc_error *error)
{
    fsc_builder_add(builder, "");
    if (builder->failed) {
        fsc_builder_destroy(builder);
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a config's text");
    }
    *text = (fsc_text){builder->bytes, builder->size};
    *builder = (fsc_builder){0};
    return FSC_OK;
}

void fsc_builder_destroy(fsc_builder *builder)
{
    if (!builder->fixed) {
        free(builder->bytes);
    }
    *builder = (fsc_builder){0};
}

void fsc_text_destroy(fsc_text *text)
{
    if (text) {
        free(text->bytes);
        *text = (fsc_text){0};
    }
}
