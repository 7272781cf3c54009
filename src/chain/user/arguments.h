/* The arguments that a function declares, as far as a filter's signature needs them. */
#ifndef FSC_CHAIN_USER_ARGUMENTS_H
#define FSC_CHAIN_USER_ARGUMENTS_H

#include "base/user_code.h"
#include "chain/user/tokens.h"

/* A number, or a vector of four. Any other type has no channels. */
typedef struct fsc_c_type {
    int channels;
    int bytes; /* of each */
    bool real;
    bool is_signed;
} fsc_c_type;

typedef struct fsc_argument {
    fsc_token name; /* of no length if it has none, but always with a line */
    fsc_c_type type;
    int pointers;
    bool constant; /* what it points to */
} fsc_argument;

/* It has room for one more than any filter takes, and leaves out the rest. */
typedef struct fsc_argument_list {
    fsc_argument arguments[FSC_RAW_ARGUMENTS + 1];
    int count;
} fsc_argument_list;

/* `opening` is the bracket after the function's name. */
fsc_argument_list fsc_read_arguments(const fsc_source *source, const fsc_token *opening);

#endif
