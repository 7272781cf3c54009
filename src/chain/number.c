#include "chain/number.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

locale_t fsc_locale_enter(void)
{
    /* The C locale is a constant of glibc and musl, so this allocates nothing. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : (locale_t)0;
}

void fsc_locale_leave(locale_t previous)
{
    if (previous) {
        freelocale(uselocale(previous));
    }
}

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
    locale_t previous = fsc_locale_enter();
    *value = strtod(copy, &end);
    fsc_locale_leave(previous);
    return *end == '\0';
}

fsc_number_text fsc_number_write(double value)
{
    fsc_number_text number;
    locale_t previous = fsc_locale_enter();
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value) {
            break;
        }
    }
    fsc_locale_leave(previous);
    return number;
}
