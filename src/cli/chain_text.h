/* Chains as the commands show them. */
#ifndef CLI_CHAIN_TEXT_H
#define CLI_CHAIN_TEXT_H

#include <filterscope/chain.h>

/* The chain's spec, which the caller frees. */
fsc_status chain_text_make(const fsc_chain *chain, char **text, fsc_error *error);

#endif
