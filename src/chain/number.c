#include "chain/number.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/c_locale.h"

bool fsc_number_read(const char *text, size_t length, double *value)
{
    char copy[FSC_NUMBER_SIZE];
    if (length == 0 || length >= sizeof copy) {
        return false;
    }
    memcpy(copy, text, length);
    copy[length] = '\0';
    if (strspn(copy, "0123456789+-.eE") != length) {
        return false;
    }
    char *end;
    os_locale *previous = os_locale_use_c();
    *value = strtod(copy, &end);
    os_locale_restore(previous);
    return *end == '\0';
}

fsc_number_text fsc_number_write(double value)
{
    fsc_number_text number;
    os_locale *previous = os_locale_use_c();
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value) {
            break;
        }
    }
    os_locale_restore(previous);
    return number;
}
