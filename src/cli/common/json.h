/* The commands' --json output: start a document, fill it with cJSON's functions, and print it.
 * Running out of memory on the way needs no check, since json_print reports it. For one thread. */
#ifndef CLI_COMMON_JSON_H
#define CLI_COMMON_JSON_H

#include <filterscope/error.h>

#include <cJSON.h>

/* Gives the root object. */
cJSON *json_start(void);
/* Adds a string, or null if `text` is NULL. */
void json_add_text(cJSON *object, const char *key, const char *text);
/* Adds an empty object to an array, and returns it. */
cJSON *json_append_object(cJSON *array);
/* Prints the document to standard output, and deletes it. */
fsc_status json_print(cJSON *root, fsc_error *error);
/* Prints any tree at once, on one line, and deletes it. */
void json_print_line(cJSON *root);

#endif
