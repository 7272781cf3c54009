/* The text of a --files-from list. Nothing here looks at the disk. */
#ifndef CLI_BATCH_FILE_LIST_H
#define CLI_BATCH_FILE_LIST_H

#include <filterscope/error.h>

enum { FILE_LIST_MOST_BYTES = 1 << 30, FILE_LIST_MOST_LINES = 1 << 25 };

/* Gets each line as it is written, and `bare`: the same without the spaces and quotes around it.
 * Neither is empty, and both last only for the call. A failure ends the parse. */
typedef fsc_status file_list_visitor(void *data, const char *written, const char *bare);

/* Paths end with line ends of any system, or with zero bytes, as from `find -print0`; those are
 * taken exactly. A list with a byte order mark may be UTF-16. Any other keeps its bytes, since a
 * file's name need not be UTF-8. */
fsc_status file_list_parse(const uint8_t *bytes, size_t size, file_list_visitor *visit, void *data,
                           fsc_error *error);

/* A file_check, which refuses an input that has too many lines, or no line at all. */
fsc_status file_list_screen(const char *name, const uint8_t *start, size_t size, fsc_error *error);

#endif
