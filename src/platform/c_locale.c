#include "platform/c_locale.h"

#include <locale.h>
#include <stddef.h>

os_locale *os_locale_use_c(void)
{
    /* The C locale is a constant of glibc and musl, so this allocates nothing. */
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return c_locale ? (os_locale *)uselocale(c_locale) : NULL;
}

void os_locale_restore(os_locale *previous)
{
    if (previous) {
        freelocale(uselocale((locale_t)previous));
    }
}
