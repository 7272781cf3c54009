/* The comments that declare a filter:
 *
 *     // parameter: TYPE NAME = INITIAL, LEAST to MOST, HELP
 *     // reach: NUMBER or NAME
 *
 * A bool has no limits, and the help may be left out. */
#ifndef FSC_CHAIN_USER_COMMENTS_H
#define FSC_CHAIN_USER_COMMENTS_H

#include "chain/user/tokens.h"
#include "filters/user/filter.h"

/* Fills the filter's parameters and reach. Any other comment on its first line is its help. */
fsc_status fsc_read_comments(const fsc_source *source, fsc_user_filter *filter, fsc_error *error);

/* The index of the parameter that a token names, in any letter case, or -1. */
int fsc_parameter_named_by(const fsc_user_filter *filter, const fsc_token *name);

#endif
