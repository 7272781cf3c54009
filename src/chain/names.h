/* Names as people type them. Letter case is ASCII's, whatever the host's locale. */
#ifndef FSC_CHAIN_NAMES_H
#define FSC_CHAIN_NAMES_H

#include <filterscope/config.h>

/* As strcmp, in any letter case. */
int fsc_name_compare(const char *first, const char *second);
/* The index among `names`, which ends with NULL, or -1. */
int fsc_name_find(const char *name, const char *const *names);
/* Smaller is more alike. */
int fsc_name_distance(const char *typed, const char *name);

/* Fails with: unknown WHAT "typed"; did you mean "nearest"? (valid: a, b, c) */
fsc_status fsc_name_unknown(const char *what, const char *typed, const char *const *names,
                            fsc_error *error);

/* The start of users' text, cut between characters, for a message. */
typedef struct fsc_excerpt {
    char text[72];
} fsc_excerpt;

fsc_excerpt fsc_excerpt_of_bytes(const char *text, size_t length);
fsc_excerpt fsc_excerpt_of(const char *text);

#endif
