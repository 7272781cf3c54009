/* Finding a filter by name, whether it is built in or loaded. */
#ifndef FSC_CHAIN_USER_SET_H
#define FSC_CHAIN_USER_SET_H

#include <filterscope/filter_set.h>

/* Gives a reference, which the caller releases. `set` may be NULL. */
fsc_status fsc_filter_look_up(fsc_filter_set *set, const char *name, const fsc_filter **filter,
                              fsc_error *error);
/* As fsc_filter_set_at, with a reference, so that another thread's load cannot free it. */
const fsc_filter *fsc_filter_set_retain_at(const fsc_filter_set *set, int index);

#endif
