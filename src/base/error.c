#include <filterscope/error.h>

#include "platform/wording/message.h"

fsc_status fsc_fail(fsc_error *error, fsc_status status, const char *format, ...)
{
    if (!error) {
        return status;
    }
    /* Not written in place, since the arguments may point into `error`. */
    fsc_error made = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    os_format_message(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
    return status;
}
