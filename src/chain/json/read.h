/* Reads JSON as people type it. scan.h makes it strict, and cJSON then reads the values. */
#ifndef FSC_CHAIN_JSON_READ_H
#define FSC_CHAIN_JSON_READ_H

#include "chain/json/scan.h"

/* `error` is not NULL. Destroy the result whether this fails or not. */
fsc_status fsc_json_read(const void *bytes, size_t size, const char *source, fsc_json *json,
                         fsc_error *error);
void fsc_json_destroy(fsc_json *json);

/* An object's member, in any letter case, or NULL. */
const fsc_json_node *fsc_json_member(const fsc_json_node *object, const char *key);

/* Refuses an object that has a key twice, and sets `*line` to that of the second. */
fsc_status fsc_json_check_keys(const fsc_json_node *object, bool any_case, int *line,
                               fsc_error *error);

#endif
