/* Saving into any valid config gives one that has the new chain, the other chains and every
 * comment, and saving a chain that is already there gives the same bytes. */
#include "fuzz_support.h"

static int pick(uint32_t *state, int count)
{
    *state = *state * 1664525U + 1013904223U;
    return (int)(*state >> 16) % count;
}

/* An edit that is refused changes nothing, so any may be tried. */
static void change(fsc_chain *chain, uint32_t *state)
{
    static const char *const values[] = {"1", "3", "0.5", "true", "replicate", "1 2 1", "1/0/-1"};
    const int stage = pick(state, fsc_chain_length(chain) + 1);
    const fsc_filter *filter = fsc_chain_filter(chain, stage);
    const int kind = filter ? pick(state, 6) : 0;
    if (kind == 0) {
        fsc_chain_insert(chain, stage, fsc_filter_at(pick(state, fsc_filter_count()))->name, NULL);
    } else if (kind == 1) {
        fsc_chain_remove(chain, stage, NULL);
    } else if (kind == 2) {
        fsc_chain_move(chain, stage, pick(state, fsc_chain_length(chain)), NULL);
    } else if (kind == 3 || filter->parameter_count == 0) {
        fsc_chain_enable(chain, stage, !fsc_chain_enabled(chain, stage), NULL);
    } else {
        const char *name = fsc_filter_parameter(filter, pick(state, filter->parameter_count))->name;
        fsc_chain_set_text(chain, stage, name, values[pick(state, sizeof values / sizeof *values)],
                           NULL);
    }
}

/* Outside strings, which a save keeps or writes with none, only comments hold this mark. */
static size_t count_marks(const char *bytes, size_t size)
{
    size_t count = 0;
    for (size_t at = 0; at < size; at++) {
        count += bytes[at] == '!';
    }
    return count;
}

static void check_save(const fsc_config *config, const char *bytes, size_t size, const char *name,
                       const fsc_chain *chain)
{
    fsc_text edited;
    REQUIRE(fsc_config_edit(bytes, size, "input", name, chain, &edited, NULL) == FSC_OK);
    fsc_config *saved = parse_or_refuse(edited.bytes, edited.size);
    REQUIRE(holds(saved, name, chain));
    for (int index = 0; index < fsc_config_chain_count(config); index++) {
        const char *other = fsc_config_chain_name(config, index);
        REQUIRE(strcmp(other, name) == 0 || holds(saved, other, fsc_config_chain(config, index)));
    }
    REQUIRE(count_marks(edited.bytes, edited.size) == count_marks(bytes, size));
    REQUIRE(!holds(config, name, chain) ||
            (edited.size == size && memcmp(edited.bytes, bytes, size) == 0));
    fsc_config_destroy(saved);
    fsc_text_destroy(&edited);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fsc_config *config = parse_or_refuse(bytes, size);
    uint32_t state = 0;
    for (size_t at = 0; at < size; at++) {
        state = state * 31 + bytes[at];
    }
    for (int index = 0; config && index <= fsc_config_chain_count(config); index++) {
        const fsc_chain *old = fsc_config_chain(config, index);
        fsc_chain *chain = NULL;
        REQUIRE((old ? fsc_chain_clone(old, &chain, NULL) : fsc_chain_create(&chain, NULL)) ==
                FSC_OK);
        for (int round = 0; round < 6; round++) {
            check_save(config, (const char *)bytes, size,
                       old ? fsc_config_chain_name(config, index) : "added", chain);
            change(chain, &state);
        }
        fsc_chain_destroy(chain);
    }
    fsc_config_destroy(config);
    return 0;
}
