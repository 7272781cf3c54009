/* Text that is written piece by piece. A zeroed builder is empty, and grows. */
#ifndef FSC_CHAIN_BUILDER_H
#define FSC_CHAIN_BUILDER_H

#include <filterscope/config.h>

typedef struct fsc_builder {
    char *bytes;
    size_t size; /* in a fixed builder this counts what did not fit too */
    size_t capacity;
    bool fixed;
    bool failed; /* memory ran out; it stays set, so a run of additions needs one check */
} fsc_builder;

/* Writes into the caller's memory, as snprintf does. */
fsc_builder fsc_builder_fixed(char *bytes, size_t capacity);

void fsc_builder_add_bytes(fsc_builder *builder, const char *bytes, size_t count);
void fsc_builder_add(fsc_builder *builder, const char *text);
/* In the fewest digits that read back as the same number. */
void fsc_builder_add_number(fsc_builder *builder, double value);
/* As "a, b or c", where `last` is " or ". `names` ends with NULL. */
void fsc_builder_add_names(fsc_builder *builder, const char *const *names, const char *last);

/* Hands the bytes to `text`, or frees them if memory ran out. */
fsc_status fsc_builder_finish(fsc_builder *builder, fsc_text *text, fsc_error *error);
void fsc_builder_destroy(fsc_builder *builder);

#endif
