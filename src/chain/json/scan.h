/* The first pass over a config's text. It does what cJSON cannot: it allows comments and trailing
 * commas, notes where each value stands, and explains each mistake in the grammar. */
#ifndef FSC_CHAIN_JSON_SCAN_H
#define FSC_CHAIN_JSON_SCAN_H

#include <cJSON.h>

#include "chain/encoding.h"

/* One JSON value, and its place in the text. */
typedef struct fsc_json_node {
    const cJSON *value; /* in an object, its `string` is the key */
    struct fsc_json_node *child;
    struct fsc_json_node *next;
    int line;
    /* Offsets in the text. */
    size_t member_start; /* of the key, or of the value if it has none */
    size_t start;
    size_t end;
    size_t comma; /* of the one that follows, or 0 */
} fsc_json_node;

/* A file, as text and as a tree. */
typedef struct fsc_json {
    const char *source; /* names the file in messages; the caller owns it */
    os_encoding encoding;
    fsc_text text;
    char *strict;         /* the text with spaces in place of all that strict JSON forbids */
    fsc_json_node *nodes; /* in the order of the text, so the first is the root */
    size_t node_count;
    cJSON *root;
} fsc_json;

/* Fills `strict`, `nodes` and `node_count`, but neither the nodes' links nor their values. */
fsc_status fsc_json_scan(fsc_json *json, fsc_error *error);

/* The length of the comment that starts at `text`, less its line end; 0 if none does, or if it
 * never ends. */
size_t fsc_json_comment_length(const char *text);

/* Puts the source and the line in front of the message in `error`, and returns its status. */
fsc_status fsc_json_fail_at(const fsc_json *json, int line, fsc_error *error);

#endif
