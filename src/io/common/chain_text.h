/* The text that rebuilds a chain: its spec, and the files of the user's own filters. */
#ifndef IO_COMMON_CHAIN_TEXT_H
#define IO_COMMON_CHAIN_TEXT_H

#include <filterscope/chain.h>

/* The spec of a chain, or of one stage, which the caller frees. */
fsc_status chain_text_make(const fsc_chain *chain, char **text, fsc_error *error);
fsc_status chain_text_make_stage(const fsc_chain *chain, int stage, char **text, fsc_error *error);
/* Each file once, in the order of its first use. NULL after the last. */
const char *chain_text_filter_file(const fsc_chain *chain, int index);

#endif
