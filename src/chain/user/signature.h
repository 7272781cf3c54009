/* Finds a filter's function or kernel, and matches its arguments with what it will be given. */
#ifndef FSC_CHAIN_USER_SIGNATURE_H
#define FSC_CHAIN_USER_SIGNATURE_H

#include "chain/user/tokens.h"
#include "filters/user/filter.h"

/* Fills the code's form, and for the raw form its kernel. The filter has its name and parameters.
 */
fsc_status fsc_read_signature(const fsc_source *source, fsc_user_filter *filter, fsc_error *error);

#endif
