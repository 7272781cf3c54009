/* Numbers as text, with a decimal point whatever the host's locale. */
#ifndef FSC_CHAIN_NUMBER_H
#define FSC_CHAIN_NUMBER_H

#include <filterscope/api.h>

#include <locale.h>

enum { FSC_NUMBER_SIZE = 64 };

typedef struct fsc_number_text {
    char text[FSC_NUMBER_SIZE];
} fsc_number_text;

/* Decimal digits with an optional sign, point and exponent. One too large is infinite. */
bool fsc_number_read(const char *text, size_t length, double *value);
fsc_number_text fsc_number_write(double value);

/* Puts the calling thread in the C locale, until what this returns is given back. */
locale_t fsc_locale_enter(void);
void fsc_locale_leave(locale_t previous);

#endif
