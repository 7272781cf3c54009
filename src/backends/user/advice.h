/* The cure for a compiler's error that comes of a habit from shaders or from C++. */
#ifndef FSC_BACKENDS_USER_ADVICE_H
#define FSC_BACKENDS_USER_ADVICE_H

#include <filterscope/filter_set.h>

/* `cause` is in the words of gcc, clang or NVRTC. NULL if there is no advice. */
const char *fsc_user_advice(fsc_filter_form form, const char *cause);
/* The same for an error in the text that is compiled after the user's. */
const char *fsc_user_advice_past_end(const char *cause);

#endif
