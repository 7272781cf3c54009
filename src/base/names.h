/* Matching the names of filters, parameters and devices. */
#ifndef FSC_BASE_NAMES_H
#define FSC_BASE_NAMES_H

#include <stdbool.h>
#include <string.h>

/* Whether `length` bytes of `text` spell `lower_case`, in any letter case. strncasecmp would follow
 * the host's locale, in which "I" may not be "i". */
static inline bool fsc_is_named(const char *lower_case, const char *text, size_t length)
{
    bool same = length == strlen(lower_case);
    for (size_t at = 0; same && at < length; at++) {
        const bool capital = text[at] >= 'A' && text[at] <= 'Z';
        same = (capital ? text[at] - 'A' + 'a' : text[at]) == lower_case[at];
    }
    return same;
}

#endif
