/* --pages: which of a file's pages, or frames of animation or video, are filtered. */
#ifndef CLI_BATCH_PAGES_H
#define CLI_BATCH_PAGES_H

#include <filterscope/error.h>

/* They count from 1. */
typedef struct batch_pages {
    int first;
    int last; /* 0 is each file's last */
    bool given;
} batch_pages;

/* `text` is NULL if the option was not given, which chooses the first page. */
fsc_status batch_pages_read(const char *text, batch_pages *pages, fsc_error *error);

/* What is chosen of a file. `whole_by_default` makes that all of it, unless --pages was given. */
batch_pages batch_pages_of(const batch_pages *pages, bool whole_by_default);

/* Gives the last page chosen of a file that has `count`. Choosing a page that it lacks is
 * FSC_ERROR_CONFIG. */
fsc_status batch_pages_find_last(const batch_pages *pages, const char *input, int count, int *last,
                                 fsc_error *error);

#endif
