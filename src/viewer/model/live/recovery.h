/* A copy of the unsaved chains on disk, for when a user's code crashes or hangs this process.
 *
 * It is a config, $XDG_STATE_HOME/filterscope/recovery/NAME.json. Beside it is an empty folder,
 * NAME, which the viewer keeps locked. So a folder that is not locked was left by a viewer that
 * died, and the next one tells the user and removes it. */
#ifndef VIEWER_MODEL_LIVE_RECOVERY_H
#define VIEWER_MODEL_LIVE_RECOVERY_H

#include "viewer/model/chain_list.h"

/* Zeroed at first. */
typedef struct recovery_copy {
    char *path; /* NULL until the first is written */
    char *marker;
    os_lock lock;
    bool exists;
    bool has_failed;
    fsc_chain *seen; /* the chain on show, at the last update */
    bool seen_edited;
} recovery_copy;

/* Tells the user of the copies that earlier viewers have left since the last such call. */
void recovery_announce(notice_set *notices);
/* Call it before a user's code runs with the chain as it is now. It writes only after a change. */
void recovery_update(recovery_copy *self, const chain_list *chains, notice_set *notices);
/* Removes the copy. */
void recovery_destroy(recovery_copy *self);

#endif
