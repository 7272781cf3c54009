/* The text of paths. Nothing here looks at the disk. */
#ifndef PLATFORM_FILES_PATH_H
#define PLATFORM_FILES_PATH_H

#include <filterscope/api.h>

FSC_BEGIN_DECLARATIONS

/* Whether it is "-", which stands for standard input or output. */
bool os_path_is_standard(const char *path);
/* What follows the last slash. */
const char *os_path_name(const char *path);
/* What follows the name's last dot, or "". A name's first letter starts no extension. */
const char *os_path_extension(const char *path);

/* These return text that the caller frees, or NULL if memory ran out. */
char *os_path_stem(const char *path);   /* the name with no extension */
char *os_path_folder(const char *path); /* "." if it names none */
char *os_path_join(const char *folder, const char *name);
char *os_path_format(const char *format, ...) FSC_PRINTF(1, 2);

/* As strcmp, but runs of digits compare as numbers, and letter case only breaks ties. */
int os_path_compare_naturally(const char *first, const char *second);

FSC_END_DECLARATIONS
#endif
