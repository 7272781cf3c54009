/* Writes measured objects as a table: CSV with a header, or JSON as an array of rows with the same
 * keys. Nothing here prints. */
#ifndef IO_TABLES_OBJECT_TABLE_H
#define IO_TABLES_OBJECT_TABLE_H

#include "io/common/buffer.h"

#include <filterscope/objects.h>

FSC_BEGIN_DECLARATIONS

/* Zeroed, it is CSV with a row for each object. */
typedef struct object_table_style {
    bool json;
    bool summary;  /* a row for each image */
    bool outlines; /* for JSON's rows of objects */
} object_table_style;

/* One image's objects. */
typedef struct object_list {
    const char *file;
    int page; /* from 1 */
    const fsc_objects *objects;
    const int *order; /* each row's index in `objects`, or NULL for their own order */
    int64_t pixels;   /* of the result; only a summary needs it */
} object_list;

/* Writes one image's table as CSV, as file_write does. */
fsc_status object_table_save(const char *path, const object_list *list, fsc_error *error);

/* The rest is for a table of any length. Any thread may format rows, and one at a time write them.
 */

/* Appends a few hundred KB of rows at most, from row `*next`, which starts at 0 and is moved on.
 * Returns whether more are left. */
bool object_table_format(object_table_style style, const object_list *list, int *next,
                         buffer *rows);

typedef struct object_table object_table;

/* As os_output_open: a file appears only when it is finished. `path` must outlive the table. */
fsc_status object_table_open(const char *path, object_table_style style, object_table **table,
                             fsc_error *error);
/* Takes what object_table_format gave. A pipe closed by its reader is FSC_ERROR_CANCELLED. */
fsc_status object_table_write(object_table *table, const buffer *rows, fsc_error *error);
fsc_status object_table_finish(object_table *table, fsc_error *error);
/* Discards a file that was not finished. Takes NULL. */
void object_table_close(object_table *table);

FSC_END_DECLARATIONS
#endif
