/* What the two parsers need to build a chain. */
#ifndef FSC_CHAIN_CHAIN_H
#define FSC_CHAIN_CHAIN_H

#include "filters/stage.h"

/* Adds a copy of a valid stage. `position` is from 0 to the chain's length. */
fsc_status fsc_chain_place(fsc_chain *chain, int position, const fsc_stage *stage,
                           fsc_error *error);
/* Removes the stages from `length` on. */
void fsc_chain_truncate(fsc_chain *chain, int length);

/* For a public function that was given NULL: "CALL was given NULL for WHAT". */
fsc_status fsc_fail_null(fsc_error *error, const char *call, const char *what);

#endif
