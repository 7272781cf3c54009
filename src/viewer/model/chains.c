#include "viewer/model/chains.h"

#include "io/common/chain_text.h"

#include "platform/wording/spelling.h"

#include <stdlib.h>
#include <string.h>

fsc_status chains_assign_head(fsc_chain **copy, const fsc_chain *chain, int count, fsc_error *error)
{
    fsc_chain *clone = NULL;
    fsc_status status = fsc_chain_clone(chain, &clone, error);
    if (status != FSC_OK) {
        return status;
    }
    for (int stage = fsc_chain_length(clone) - 1; stage >= count; stage--) {
        fsc_chain_remove(clone, stage, NULL);
    }
    fsc_chain_destroy(*copy);
    *copy = clone;
    return FSC_OK;
}

fsc_status chains_assign(fsc_chain **copy, const fsc_chain *chain, fsc_error *error)
{
    return chains_assign_head(copy, chain, FSC_MAX_STAGES, error);
}

bool chains_same(const fsc_chain *first, const fsc_chain *second)
{
    return first && second && fsc_chain_equal(first, second);
}

uint64_t chains_enabled(const fsc_chain *chain)
{
    uint64_t stages = 0;
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        stages |= (uint64_t)fsc_chain_enabled(chain, stage) << stage;
    }
    return stages;
}

void chains_enable(fsc_chain *chain, uint64_t stages)
{
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        fsc_chain_enable(chain, stage, stages >> stage & 1, NULL);
    }
}

bool chains_same_tuning(const fsc_chain *first, const fsc_chain *second)
{
    fsc_chain *switched = NULL;
    if (!first || !second || chains_assign(&switched, first, NULL) != FSC_OK) {
        return false;
    }
    chains_enable(switched, chains_enabled(second));
    bool same = fsc_chain_equal(switched, second);
    fsc_chain_destroy(switched);
    return same;
}

static bool same_stage(const fsc_chain *first, int in_first, const fsc_chain *second, int in_second)
{
    char texts[2][256];
    fsc_chain_format_stage(first, in_first, texts[0], sizeof *texts);
    fsc_chain_format_stage(second, in_second, texts[1], sizeof *texts);
    return strcmp(texts[0], texts[1]) == 0;
}

uint64_t chains_follow_stages(const fsc_chain *before, const fsc_chain *after, uint64_t stages)
{
    enum { IN_PLACE, MOVED, CHANGED, ROUNDS };
    uint64_t followed = 0, found = 0, used = 0;
    for (int round = 0; round < ROUNDS && stages; round++) {
        for (int stage = 0; stage < fsc_chain_length(after); stage++) {
            for (int from = 0; from < fsc_chain_length(before) && !(found >> stage & 1); from++) {
                if (!(used >> from & 1) && (round != IN_PLACE || from == stage) &&
                    fsc_chain_filter(before, from) == fsc_chain_filter(after, stage) &&
                    (round == CHANGED || same_stage(before, from, after, stage))) {
                    used |= UINT64_C(1) << from;
                    found |= UINT64_C(1) << stage;
                    followed |= (stages >> from & 1) << stage;
                }
            }
        }
    }
    return followed;
}

const char *chains_port_key(fsc_port port)
{
    return port == FSC_PORT_FROM ? "from" : "with";
}

bool chains_has_name(const fsc_chain *chain, const char *name)
{
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        if (os_same_name(fsc_chain_get_name(chain, stage, "as"), name)) {
            return true;
        }
    }
    return false;
}

/* Gives the stages from `first` on the names that they have in `names`, or none if that is NULL.
 * It clears them backwards, since a stage keeps its name while another reads it. */
static void set_names(fsc_chain *chain, int first, const fsc_chain *names)
{
    static const char *const keys[] = {"from", "with", "as"};
    const int count = fsc_chain_length(chain) - first;
    for (int i = 0; i < count; i++) {
        const int stage = names ? first + i : first + count - 1 - i;
        for (size_t key = 0; key < sizeof keys / sizeof *keys; key++) {
            const char *name = names ? fsc_chain_get_name(names, stage, keys[key]) : NULL;
            /* This fails only for `with` on a filter that has one input. */
            fsc_chain_set_text(chain, stage, keys[key], name ? name : "", NULL);
        }
    }
}

fsc_status chains_change_filter(fsc_filter_set *set, fsc_chain *chain, int stage,
                                const char *filter, fsc_error *error)
{
    fsc_chain *before = NULL;
    fsc_status status = chains_assign(&before, chain, error);
    if (status != FSC_OK) {
        return status;
    }
    set_names(chain, stage, NULL);
    status = fsc_chain_remove(chain, stage, error);
    if (status == FSC_OK) {
        status = fsc_chain_insert_with(set, chain, stage, filter, error);
    }
    set_names(chain, stage, before);
    fsc_chain_destroy(before);
    return status;
}

bool chains_is_loaded(const fsc_filter *filter)
{
    return filter && fsc_filter_form_of(filter) != FSC_FORM_BUILT_IN;
}

int chains_last_stage_of(const fsc_chain *chain, const char *filter)
{
    int stage = fsc_chain_length(chain) - 1;
    while (stage >= 0 && !os_same_name(fsc_chain_filter(chain, stage)->name, filter)) {
        stage--;
    }
    return stage;
}

static void move_defaults(fsc_chain *chain, const fsc_chain *before, int stage)
{
    const fsc_filter *old = fsc_chain_filter(before, stage);
    const fsc_parameter *parameter;
    for (int i = 0; (parameter = fsc_filter_parameter(fsc_chain_filter(chain, stage), i)); i++) {
        const char *name = parameter->name;
        const fsc_parameter *was = fsc_filter_parameter(old, fsc_filter_find_parameter(old, name));
        if (was && fsc_chain_get(before, stage, name) == was->initial) {
            fsc_chain_set(chain, stage, name, parameter->initial, NULL);
        }
    }
}

fsc_status chains_replace_filter(fsc_chain *chain, const fsc_filter *version, bool follow_defaults,
                                 fsc_error *error)
{
    const int last = chains_last_stage_of(chain, version->name);
    fsc_chain *before = NULL;
    fsc_status status =
        follow_defaults && last >= 0 ? chains_assign(&before, chain, error) : FSC_OK;
    for (int stage = 0; stage <= last && status == FSC_OK; stage++) {
        if (!os_same_name(fsc_chain_filter(chain, stage)->name, version->name)) {
            continue;
        }
        status = fsc_chain_replace_filter(chain, stage, version, error);
        if (status == FSC_OK && before) {
            move_defaults(chain, before, stage);
        }
    }
    fsc_chain_destroy(before);
    return status;
}

char *chains_spec(const fsc_chain *chain)
{
    char *spec = NULL;
    chain_text_make(chain, &spec, NULL);
    return spec;
}
