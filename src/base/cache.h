/* Compiled code on disk, a file for each entry. The folder may be NULL, unwritable, damaged or in
 * use by other processes: that costs only a compile, so nothing here fails. */
#ifndef FSC_BASE_CACHE_H
#define FSC_BASE_CACHE_H

#include <filterscope/config.h>

/* What a compiler made, and what it said. Both are from malloc. */
typedef struct fsc_compiled {
    fsc_text binary;
    fsc_text log;
} fsc_compiled;

/* `key` is all that the entry depends on. */
bool fsc_cache_find(const char *folder, const char *key, fsc_compiled *found);
/* Also removes the oldest entries, once there are too many. */
void fsc_cache_store(const char *folder, const char *key, const fsc_compiled *compiled);

void fsc_compiled_free(fsc_compiled *compiled);

#endif
