/* Finds an installed typeface, through fontconfig. */
#ifndef PLATFORM_FONT_H
#define PLATFORM_FONT_H

/* The paths of TrueType or OpenType files. Either both are NULL, or neither is. */
typedef struct os_font_files {
    char *regular;
    char *strong; /* semibold, or the nearest weight that the family has */
} os_font_files;

/* Gives the first of `families` that is installed; the list ends with NULL. A build without
 * fontconfig finds none. Each call reads the system's font cache afresh. */
os_font_files os_font_find(const char *const *families);
void os_font_files_destroy(os_font_files *files);

#endif
