/* Puts what a compiler said in one form, with the user's own file, line and text. */
#ifndef FSC_BACKENDS_USER_MESSAGES_H
#define FSC_BACKENDS_USER_MESSAGES_H

#include "base/user_code.h"

/* What #line calls the user's text. Its real name stays out of the source, so that a file which is
 * moved or renamed is still found in the cache. */
#define FSC_USER_FILE "<filter>"
/* The same for the back end's text that follows it. */
#define FSC_ENTRY_FILE "<entry>"

/* Gives `messages` as in fsc_filter_compile, unless it is NULL. If the compile `failed`, this is
 * FSC_ERROR_COMPILE with the first fault. */
fsc_status fsc_user_messages(const fsc_user_code *code, const char *log, bool failed,
                             fsc_text *messages, fsc_error *error);

#endif
