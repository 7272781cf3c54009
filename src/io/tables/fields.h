/* Appends the fields of CSV and JSON tables to a buffer. The text is UTF-8, and the same in any
 * locale. A byte of a name that is not UTF-8 is written as the four characters \xNN. */
#ifndef IO_TABLES_FIELDS_H
#define IO_TABLES_FIELDS_H

#include "io/common/buffer.h"

FSC_BEGIN_DECLARATIONS

/* Quoted where it must be. A path that a spreadsheet would take for a formula, such as =a.png, gets
 * ./ in front, and so still leads to its file. Control characters but for tabs and line ends are
 * written as \xNN too, since CSV often goes to a terminal. */
void field_add_csv_path(buffer *text, const char *path);
void field_add_json_string(buffer *text, const char *string);

void field_add_integer(buffer *text, int64_t value);
/* These two take finite numbers. A double has up to 15 digits, as many as a spreadsheet keeps, and
 * a float has enough to be read back exactly. */
void field_add_double(buffer *text, double value);
void field_add_float(buffer *text, float value);

FSC_END_DECLARATIONS
#endif
