/* Keeps the names that join a chain's stages valid, as it is read and edited. */
#ifndef FSC_CHAIN_WIRING_H
#define FSC_CHAIN_WIRING_H

#include "filters/stage.h"

/* Refuses a repeated name, one that is read before its stage has run, and too many further inputs.
 * The message names the stage, and `culprit`, which may be NULL, is its index. */
fsc_status fsc_wiring_check(const fsc_chain *chain, int *culprit, fsc_error *error);

/* Puts `edited` in a stage's place, and gives the stage's readers its new name if it has one. */
fsc_status fsc_wiring_replace(fsc_chain *chain, int stage, const fsc_stage *edited,
                              fsc_error *error);
/* Gives a stage's readers its input instead, so that it can be removed. */
void fsc_wiring_bypass(fsc_chain *chain, int stage);
fsc_status fsc_wiring_check_move(const fsc_chain *chain, int stage, int position, fsc_error *error);

#endif
