/* From the bytes of a user's file to a filter. */
#ifndef FSC_CHAIN_USER_FILE_H
#define FSC_CHAIN_USER_FILE_H

#include <filterscope/filter_set.h>

/* As fsc_filter_set_read. `cache_folder` may be NULL. */
fsc_status fsc_read_filter_file(const char *file, const void *bytes, size_t size,
                                const char *cache_folder, const fsc_filter **filter,
                                fsc_error *error);

/* Whether fsc_filter_name_for_file could have made this name. */
bool fsc_could_name_user_filter(const char *name);

#endif
