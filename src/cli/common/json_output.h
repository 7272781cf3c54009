/* Prints JSON to standard output. `key` is NULL for the root and for a list's items. */
#ifndef CLI_COMMON_JSON_OUTPUT_H
#define CLI_COMMON_JSON_OUTPUT_H

#include <filterscope/api.h>

/* A zeroed struct is at the start. */
typedef struct json_output {
    int depth;
    bool after_value;
} json_output;

/* `bracket` is { or [, and then } or ]. */
void json_output_open(json_output *json, const char *key, char bracket);
void json_output_close(json_output *json, char bracket);

/* NULL is null. */
void json_output_text(json_output *json, const char *key, const char *text);
/* To seven digits, unless it is whole. What is not finite is null. */
void json_output_number(json_output *json, const char *key, double number);
void json_output_boolean(json_output *json, const char *key, bool truth);

#endif
