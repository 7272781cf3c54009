/* Lets one thread read and write numbers with a decimal point, whatever locale the host has set. */
#ifndef PLATFORM_C_LOCALE_H
#define PLATFORM_C_LOCALE_H

typedef struct os_locale os_locale;

/* Puts the calling thread in the C locale. Returns the one that it was in, to be restored. */
os_locale *os_locale_use_c(void);
void os_locale_restore(os_locale *previous);

#endif
