/* What the standard streams are connected to. */
#ifndef PLATFORM_TERMINAL_H
#define PLATFORM_TERMINAL_H

#include <filterscope/api.h>

#include <stdio.h>

bool os_is_terminal(FILE *stream);
/* Whether it is a terminal that obeys the ANSI sequence for erasing a line. */
bool os_terminal_can_erase(FILE *stream);
/* 0 if that is not known. */
int os_terminal_columns(FILE *stream);

#endif
