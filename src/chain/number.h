/* Numbers as text, with a decimal point whatever the host's locale. */
#ifndef FSC_CHAIN_NUMBER_H
#define FSC_CHAIN_NUMBER_H

#include <filterscope/api.h>

enum { FSC_NUMBER_SIZE = 64 };

typedef struct fsc_number_text {
    char text[FSC_NUMBER_SIZE];
} fsc_number_text;

/* Decimal digits with an optional sign, point and exponent. One too large is infinite. */
bool fsc_number_read(const char *text, size_t length, double *value);
/* In the fewest digits that read back as the same number. */
fsc_number_text fsc_number_write(double value);

#endif
