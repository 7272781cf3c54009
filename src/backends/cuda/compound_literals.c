#include "backends/cuda/compound_literals.h"

#include <stdbool.h>
#include <string.h>

#define SPACES " \t\n"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* After anything else, as in `if (done) {`, the brackets mean something else. */
static bool starts_a_value(const char *text, const char *place)
{
    while (place > text && strchr(SPACES, place[-1])) {
        place--;
    }
    const size_t length = strlen("return");
    return (place > text && strchr("=(,?:{", place[-1])) ||
           ((size_t)(place - text) >= length && strncmp(place - length, "return", length) == 0);
}

void fsc_rewrite_compound_literals(char *text)
{
    for (char *opening = strchr(text, '('); opening; opening = strchr(opening + 1, '(')) {
        char *word = opening + 1 + strspn(opening + 1, SPACES);
        char *word_end = word + strspn(word, LETTERS);
        char *closing = word_end + strspn(word_end, SPACES);
        if (word_end > word && *closing == ')' && closing[1 + strspn(closing + 1, SPACES)] == '{' &&
            starts_a_value(text, opening)) {
            *opening = *closing = ' ';
        }
    }
}
