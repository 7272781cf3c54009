/* JSON as people type it. A scan checks the grammar, notes where each value stands, and blanks the
 * comments and trailing commas; cJSON, which knows none of those, then reads the values. */
#ifndef FSC_CHAIN_JSON_H
#define FSC_CHAIN_JSON_H

#include <cJSON.h>

#include "chain/encoding.h"

typedef struct fsc_json_node {
    const cJSON *value; /* its `string` is the key, in an object */
    struct fsc_json_node *child;
    struct fsc_json_node *next;
    int line;
    /* Offsets in the text. */
    size_t lead; /* of the key, or else of the value */
    size_t start;
    size_t end;
    size_t comma; /* of the one that follows, or 0 */
} fsc_json_node;

typedef struct fsc_json {
    const char *source; /* the caller's */
    fsc_encoding encoding;
    fsc_text text;
    char *plain;          /* the text, with spaces for all that JSON does not allow */
    fsc_json_node *nodes; /* in the order of the text, so the first is the root */
    size_t node_count;
    cJSON *root;
} fsc_json;

/* `error` is not NULL. Destroy the result whether this fails or not. */
fsc_status fsc_json_read(const void *bytes, size_t size, const char *source, fsc_json *json,
                         fsc_error *error);
void fsc_json_destroy(fsc_json *json);

/* Fills `plain`, `nodes` and `node_count`, but neither the nodes' links nor their values. */
fsc_status fsc_json_scan(fsc_json *json, fsc_error *error);
/* The length of the comment that starts at `text`, less its line end; 0 if none does, or if it
 * never ends. */
size_t fsc_json_comment_length(const char *text);

/* An object's member, in any letter case, or NULL. */
const fsc_json_node *fsc_json_member(const fsc_json_node *object, const char *key);

/* Puts the source and the line in front of the message in `error`, and returns its status. */
fsc_status fsc_json_blame(const fsc_json *json, int line, fsc_error *error);

/* Refuses an object that has a key twice, and sets `*line` to that of the second. */
fsc_status fsc_json_check_keys(const fsc_json_node *object, bool any_case, int *line,
                               fsc_error *error);

#endif
