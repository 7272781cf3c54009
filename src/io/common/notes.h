/* Things worth telling the user about a load or a save that succeeded. */
#ifndef IO_COMMON_NOTES_H
#define IO_COMMON_NOTES_H

#include <filterscope/api.h>

FSC_BEGIN_DECLARATIONS

typedef struct notes {
    char text[400]; /* one line, with "; " between notes; empty if there are none */
} notes;

/* `list` may be NULL. */
void notes_add(notes *list, const char *format, ...) FSC_PRINTF(2, 3);

FSC_END_DECLARATIONS
#endif
