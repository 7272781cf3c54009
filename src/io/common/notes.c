#include "io/common/notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void notes_add(notes *list, const char *format, ...)
{
    if (!list) {
        return;
    }
    size_t used = strlen(list->text);
    if (used > 0) {
        snprintf(list->text + used, sizeof list->text - used, "; ");
        used = strlen(list->text);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(list->text + used, sizeof list->text - used, format, arguments);
    va_end(arguments);
}
