/* The part of a filter's text that is compiled. A tutorial's file has headers and a main() beside
 * its kernel, and a compiler for the device alone takes neither. */
#ifndef FSC_CHAIN_USER_DEVICE_TEXT_H
#define FSC_CHAIN_USER_DEVICE_TEXT_H

#include <filterscope/filter_set.h>

#include "chain/user/tokens.h"

/* Copies the text with spaces in place of each #include, and for the raw form of the host's
 * functions and variables, so that every line keeps its number. In the portable form, variables
 * outside functions are marked as kernels/user/prelude.h says. NULL if memory ran out. */
char *fsc_device_text(const fsc_source *source, fsc_filter_form form);

#endif
