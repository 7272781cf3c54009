/* Names as people type them. Letter case is ASCII's, whatever the host's locale. */
#ifndef FSC_CHAIN_NAMES_H
#define FSC_CHAIN_NAMES_H

#include <filterscope/config.h>

/* As strcmp, in any letter case. */
int fsc_name_compare(const char *first, const char *second);
/* The index among `names`, which ends with NULL, or -1. */
int fsc_name_find(const char *name, const char *const *names);

typedef struct fsc_name_entry {
    const char *name; /* the caller's */
    int number;
} fsc_name_entry;

/* Names in sorted order, each with a number, for lists too long to search one by one. Create it,
 * fill its entries, and sort it. A zeroed index is empty. */
typedef struct fsc_name_index {
    fsc_name_entry *entries;
    int count;
    int (*compare)(const void *first_entry, const void *second_entry);
} fsc_name_index;

/* False if memory ran out. */
bool fsc_name_index_create(fsc_name_index *index, int count, bool any_case);
void fsc_name_index_sort(fsc_name_index *index);
/* The name's number, or -1. */
int fsc_name_index_find(const fsc_name_index *index, const char *name);
void fsc_name_index_destroy(fsc_name_index *index);

/* Fails with: unknown WHAT "typed"; did you mean "similar"? (valid: a, b, c)
 * The question is left out if no name is similar, and the list if it is long. */
fsc_status fsc_name_unknown(const char *what, const char *typed, const char *const *names,
                            fsc_error *error);

/* The start of users' text, cut between characters, for a message. */
typedef struct fsc_excerpt {
    char text[72];
} fsc_excerpt;

fsc_excerpt fsc_excerpt_of_bytes(const char *text, size_t length);
fsc_excerpt fsc_excerpt_of(const char *text);

#endif
