/* A filter's text as C's tokens. That is enough to find its comments and its signature; the rest is
 * the compiler's business, so no text is a fault here. */
#ifndef FSC_CHAIN_USER_TOKENS_H
#define FSC_CHAIN_USER_TOKENS_H

#include <filterscope/error.h>

typedef struct fsc_token {
    const char *start;
    int length;
    int line;
} fsc_token;

/* Three tokens of no length follow the last, so a reader may look ahead. */
typedef struct fsc_token_list {
    fsc_token *tokens;
    int count;
} fsc_token_list;

/* What lies under #if 0 is in none of the lists. */
typedef struct fsc_source {
    const char *file;
    const char *text;
    fsc_token_list code;     /* words, literals and single marks */
    fsc_token_list comments; /* those that start with two slashes, and have a line to themselves */
    fsc_token_list directives; /* each is whole */
} fsc_source;

/* `text` has "\n" after every line. False if memory ran out. Destroy it either way. */
bool fsc_source_scan(const char *file, const char *text, fsc_source *source);
void fsc_source_destroy(fsc_source *source);

/* Fails with FSC_ERROR_CONFIG, as "FILE, line N: cause". */
fsc_status fsc_source_fail(const fsc_source *source, int line, fsc_error *error, const char *format,
                           ...) FSC_PRINTF(4, 5);

/* The length of the name or number that starts there, or 0. */
int fsc_word_length(const char *text);
bool fsc_token_is(const fsc_token *token, const char *text);
/* `words` has one space between each. */
bool fsc_token_is_any(const fsc_token *token, const char *words);
bool fsc_tokens_equal(const fsc_token *first, const fsc_token *second);
/* The word that follows a directive's #, or, by `index`, one of those after that. */
fsc_token fsc_directive_word(const fsc_token *directive, int index);
/* The token after the bracket that closes this one, or else the end of the list. */
const fsc_token *fsc_token_after_brackets(const fsc_token *opening);

#endif
