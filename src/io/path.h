/* The text of paths. Nothing here looks at the disk. */
#ifndef IO_PATH_H
#define IO_PATH_H

#include <filterscope/api.h>

FSC_BEGIN_DECLARATIONS

/* Whether it is "-", which stands for standard input or output. */
bool path_is_standard(const char *path);
/* What follows the last slash. */
const char *path_name(const char *path);
/* What follows the name's last dot, or "". A name's first letter starts no extension. */
const char *path_extension(const char *path);

/* These return text that the caller frees, or NULL if memory ran out. */
char *path_stem(const char *path);   /* the name with no extension */
char *path_folder(const char *path); /* "." if it names none */
char *path_join(const char *folder, const char *name);
char *path_format(const char *format, ...) FSC_PRINTF(1, 2);

/* As strcmp, but runs of digits compare as numbers, and letter case only breaks ties. */
int path_compare_naturally(const char *first, const char *second);

FSC_END_DECLARATIONS
#endif
