/* Chains as the commands show them. */
#ifndef CLI_COMMON_CHAIN_TEXT_H
#define CLI_COMMON_CHAIN_TEXT_H

#include <filterscope/chain.h>

/* The spec of a chain, or of one stage, which the caller frees. */
fsc_status chain_text_make(const fsc_chain *chain, char **text, fsc_error *error);
fsc_status chain_text_make_stage(const fsc_chain *chain, int stage, char **text, fsc_error *error);

#endif
