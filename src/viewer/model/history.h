/* A chain that can be edited in place, and its earlier states. */
#ifndef VIEWER_MODEL_HISTORY_H
#define VIEWER_MODEL_HISTORY_H

#include <filterscope/chain.h>

enum { HISTORY_STATES = 256 };

/* A zeroed history is empty. */
typedef struct chain_history {
    fsc_chain *chain;   /* edit this; undo and redo give it a new address */
    fsc_chain **states; /* at most HISTORY_STATES, oldest first */
    int count;
    int position;
    uint64_t folded; /* bit N: stage N's card is folded. It follows the stage, and is no edit */
} chain_history;

/* Makes a copy of `chain` the present, as one step. */
fsc_status history_replace(chain_history *history, const fsc_chain *chain, fsc_error *error);
/* Makes the edits since the last call, if there are any, one step. */
fsc_status history_record(chain_history *history, fsc_error *error);
/* `direction` is -1 to undo and 1 to redo. */
bool history_can_step(const chain_history *history, int direction);
fsc_status history_step(chain_history *history, int direction, fsc_error *error);
/* As chains_replace_filter, in every state. A step that no longer changes anything goes. */
fsc_status history_replace_filter(chain_history *history, const fsc_filter *version,
                                  bool follow_defaults, fsc_error *error);
void history_destroy(chain_history *history);

#endif
