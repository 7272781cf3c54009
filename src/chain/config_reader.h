/* What reading any part of a config needs: the place so far, and checks with their messages. */
#ifndef FSC_CHAIN_CONFIG_READER_H
#define FSC_CHAIN_CONFIG_READER_H

#include <filterscope/filter_set.h>

#include "chain/json/read.h"
#include "chain/names.h"

typedef struct fsc_config_reader {
    const fsc_json *json;
    fsc_filter_set *set;
    fsc_config *config;
    fsc_error *error;
    int line;           /* of the value last looked at, which a failure's message names */
    bool in_user_stage; /* that value is in a stage whose filter could be a loaded one */
} fsc_config_reader;

typedef struct fsc_value_words {
    char text[sizeof(fsc_excerpt) + 32];
} fsc_value_words;

/* A value in a message's words, such as `a list` or `the text "5"`. Notes its line too. */
fsc_value_words fsc_reader_describe(fsc_config_reader *read, const fsc_json_node *node);
fsc_status fsc_reader_refuse(fsc_config_reader *read, const fsc_json_node *node, const char *what,
                             const char *wanted);
/* Refuses anything but an object with no repeated key. */
fsc_status fsc_reader_check_object(fsc_config_reader *read, const fsc_json_node *node,
                                   const char *what, const char *example, bool any_case);
fsc_status fsc_reader_scalar(fsc_config_reader *read, const fsc_json_node *node,
                             const fsc_parameter *parameter, double *value);

#endif
