/* Writes JSON: build a tree of cJSON values, then print it into a builder.
 *
 * When memory runs out, these mark the builder as failed, and a NULL value or parent does the same.
 * So a whole document needs one check, which fsc_builder_finish makes. */
#ifndef FSC_CHAIN_JSON_WRITE_H
#define FSC_CHAIN_JSON_WRITE_H

#include <cJSON.h>

#include "chain/builder.h"

typedef struct fsc_json_style {
    int broken_levels; /* how many levels of brackets put each member on a line of its own */
    bool ascii;        /* whether every other character is escaped */
} fsc_json_style;

/* Gives `value` to an object, or to an array if `key` is NULL. Returns it, or NULL on failure. */
cJSON *fsc_json_add(fsc_builder *text, cJSON *parent, const char *key, cJSON *value);
/* A number that reads back exactly, which one from cJSON_CreateNumber may not. */
cJSON *fsc_json_number(double value);
/* Prints `value`, whose strings are valid UTF-8, and deletes it. */
void fsc_json_print(fsc_builder *text, cJSON *value, fsc_json_style style);

#endif
