/* Finding the name that someone meant to type. The library and the program must agree on this.
 * Letter case is ignored, and is ASCII's whatever the host's locale. `names` ends with NULL. */
#ifndef PLATFORM_WORDING_SPELLING_H
#define PLATFORM_WORDING_SPELLING_H

#include <stdbool.h>

/* Whether two words differ in letter case at most. */
bool os_same_name(const char *first, const char *second);
/* The name that is fewest edits from `typed`, however many. NULL only if there are no names. */
const char *os_nearest_name(const char *typed, const char *const *names);
/* The name to offer after "did you mean", or NULL if `typed` is like none of them. */
const char *os_similar_name(const char *typed, const char *const *names);

static inline char os_ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

#endif
