/* Reads a config from a JSON file, or from a PNG that filterscope saved. */
#ifndef IO_CONFIG_FILE_H
#define IO_CONFIG_FILE_H

#include <filterscope/filter_set.h>

/* The path "-" is standard input, and `set` may be NULL. A file that is missing or too large is
 * FSC_ERROR_CONFIG, as a fault in it is. */
fsc_status config_file_read(fsc_filter_set *set, const char *path, fsc_config **config,
                            bool *is_png, fsc_error *error);

#endif
