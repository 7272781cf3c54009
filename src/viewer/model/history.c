#include "viewer/model/history.h"

#include "viewer/model/chains.h"

#include <stdlib.h>

static void keep_only(chain_history *history, int count)
{
    while (history->count > count) {
        fsc_chain_destroy(history->states[--history->count]);
    }
}

static void forget_oldest(chain_history *history)
{
    fsc_chain_destroy(history->states[0]);
    history->count--;
    for (int i = 0; i < history->count; i++) {
        history->states[i] = history->states[i + 1];
    }
}

fsc_status history_record(chain_history *history, fsc_error *error)
{
    if (!history->chain ||
        (history->count > 0 && chains_same(history->chain, history->states[history->position]))) {
        return FSC_OK;
    }
    size_t room = (size_t)history->count + 1;
    fsc_chain **states = (fsc_chain **)realloc((void *)history->states, room * sizeof(fsc_chain *));
    if (!states) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    history->states = states;
    fsc_chain *state = NULL;
    fsc_status status = chains_assign(&state, history->chain, error);
    if (status != FSC_OK) {
        return status;
    }
    if (history->count > 0) {
        history->folded =
            chains_follow_stages(history->states[history->position], state, history->folded);
    }
    keep_only(history, history->position + 1);
    if (history->count == HISTORY_STATES) {
        forget_oldest(history);
    }
    history->position = history->count++;
    history->states[history->position] = state;
    return FSC_OK;
}

fsc_status history_replace(chain_history *history, const fsc_chain *chain, fsc_error *error)
{
    fsc_status status = history_record(history, error);
    if (status == FSC_OK) {
        status = chains_assign(&history->chain, chain, error);
    }
    return status == FSC_OK ? history_record(history, error) : status;
}

bool history_can_step(const chain_history *history, int direction)
{
    int position = history->position + direction;
    return position >= 0 && position < history->count;
}

fsc_status history_step(chain_history *history, int direction, fsc_error *error)
{
    fsc_status status = history_record(history, error);
    if (status != FSC_OK) {
        return status;
    }
    if (!history_can_step(history, direction)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "nothing to %s",
                        direction < 0 ? "undo" : "redo");
    }
    status = chains_assign(&history->chain, history->states[history->position + direction], error);
    if (status == FSC_OK) {
        history->folded = chains_follow_stages(history->states[history->position], history->chain,
                                               history->folded);
        history->position += direction;
    }
    return status;
}

static void merge_equal_states(chain_history *history)
{
    const int position = history->position;
    int kept = 0;
    for (int i = 0; i < history->count; i++) {
        if (kept > 0 && chains_same(history->states[kept - 1], history->states[i])) {
            fsc_chain_destroy(history->states[i]);
        } else {
            history->states[kept++] = history->states[i];
        }
        if (i == position) {
            history->position = kept - 1;
        }
    }
    history->count = kept;
}

fsc_status history_replace_filter(chain_history *history, const fsc_filter *version,
                                  bool follow_defaults, fsc_error *error)
{
    fsc_status status = chains_replace_filter(history->chain, version, follow_defaults, error);
    for (int i = 0; i < history->count && status == FSC_OK; i++) {
        status = chains_replace_filter(history->states[i], version, follow_defaults, error);
    }
    merge_equal_states(history);
    return status;
}

void history_destroy(chain_history *history)
{
    keep_only(history, 0);
    free((void *)history->states);
    fsc_chain_destroy(history->chain);
    *history = (chain_history){0};
}
