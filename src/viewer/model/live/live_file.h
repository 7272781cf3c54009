/* A user's filter file, and which of its versions may run in this process.
 *
 * Each new text becomes the candidate. If that passes its trial it becomes `passed`, and otherwise
 * it leaves a fault, and the version that passed before stays. */
#ifndef VIEWER_MODEL_LIVE_LIVE_FILE_H
#define VIEWER_MODEL_LIVE_LIVE_FILE_H

#include "io/user_filters/filter_files.h"
#include "viewer/common/messages.h"

typedef struct live_file {
    char name[FSC_MAX_NAME_LENGTH + 1]; /* of its filter */
    char *path;
    os_watch watch;
    filter_file *loaded;         /* NULL until its text has been read as a filter */
    bool is_named;               /* by the user; otherwise it is in their filters folder */
    bool wants_stage;            /* it is yet to be added to the chain */
    const fsc_filter *candidate; /* both are retained, and may be NULL */
    const fsc_filter *passed;
    fsc_error fault;                 /* of the newest text; FSC_OK if it has none */
    char listing[CODE_LISTING_SIZE]; /* the compiler's errors, each with its line of the text */
    bool fault_is_new;               /* the window has yet to show it */
    struct live_file *next;
} live_file;

/* The file of that filter in a list, or NULL. */
live_file *live_file_find(live_file *list, const char *name);
/* Gives the file of `path`'s filter, adding it to the list or changing its path if need be. NULL if
 * memory ran out. */
live_file *live_file_add(live_file **list, const char *path);
void live_file_destroy_all(live_file *list);

/* Makes the file's text the candidate, unless that is there or has passed already. */
void live_file_read(live_file *self, filter_files *files);
/* Ends the candidate's trial. `fault` is NULL if it passed. */
void live_file_judge(live_file *self, const fsc_error *fault, const char *compiler_messages);
/* Makes the version that passed wait for another trial. */
void live_file_try_again(live_file *self);

#endif
