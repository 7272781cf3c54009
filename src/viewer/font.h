/* Finds a typeface for the panel among the system's. */
#ifndef VIEWER_FONT_H
#define VIEWER_FONT_H

typedef struct font_files {
    char *regular; /* both NULL if there is none */
    char *strong;
} font_files;

/* Looks in the fonts folder of each of XDG_DATA_DIRS. */
font_files font_find(void);
void font_files_destroy(font_files *files);

#endif
