#include "viewer/model/chains.h"

#include <stdlib.h>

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

char *chains_spec(const fsc_chain *chain)
{
    size_t size = fsc_chain_format(chain, NULL, 0) + 1;
    char *spec = malloc(size);
    if (spec) {
        fsc_chain_format(chain, spec, size);
    }
    return spec;
}
