/* What the viewer does to whole chains, beyond the library's own calls. */
#ifndef VIEWER_MODEL_CHAINS_H
#define VIEWER_MODEL_CHAINS_H

#include <filterscope/filter_set.h>

/* Makes `*copy`, which may be NULL, a copy of `chain`. On failure it is as it was. */
fsc_status chains_assign(fsc_chain **copy, const fsc_chain *chain, fsc_error *error);
/* The same, with only the first `count` stages. */
fsc_status chains_assign_head(fsc_chain **copy, const fsc_chain *chain, int count,
                              fsc_error *error);
/* As fsc_chain_equal, but NULL equals nothing. */
bool chains_same(const fsc_chain *first, const fsc_chain *second);
/* Whether they are the same but for which stages are on. */
bool chains_same_tuning(const fsc_chain *first, const fsc_chain *second);
/* Bit N is set if stage N is on. */
uint64_t chains_enabled(const fsc_chain *chain);
void chains_enable(fsc_chain *chain, uint64_t stages);
/* Given some stages of `before` as bits, says where an edit has left them in `after`. */
uint64_t chains_follow_stages(const fsc_chain *before, const fsc_chain *after, uint64_t stages);
/* "from" or "with". */
const char *chains_port_key(fsc_port port);
/* Whether a stage has this as its `as`. */
bool chains_has_name(const fsc_chain *chain, const char *name);
/* Puts another filter, with default values, in a stage's place and in its connections. */
fsc_status chains_change_filter(fsc_filter_set *set, fsc_chain *chain, int stage,
                                const char *filter, fsc_error *error);
/* Whether it is a user's own. Takes NULL. */
bool chains_is_loaded(const fsc_filter *filter);
/* The last stage with any version of that filter, or -1. */
int chains_last_stage_of(const fsc_chain *chain, const char *filter);
/* Gives `version` to each stage that has a filter of its name, as fsc_chain_replace_filter does.
 * With `follow_defaults`, a value that was at its default goes to the new default. */
fsc_status chains_replace_filter(fsc_chain *chain, const fsc_filter *version, bool follow_defaults,
                                 fsc_error *error);
/* The chain as -f takes it, which the caller frees. NULL if memory ran out. */
char *chains_spec(const fsc_chain *chain);

#endif
