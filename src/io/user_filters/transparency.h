/* A filter that sets only the colours leaves alpha at 0, and its picture then cannot be seen. */
#ifndef IO_USER_FILTERS_TRANSPARENCY_H
#define IO_USER_FILTERS_TRANSPARENCY_H

#include <filterscope/filterscope.h>

/* Whether every pixel is fully transparent in 8 bits. False if that cannot be found out. */
bool transparency_is_total(fsc_context *context, const fsc_input *picture);

#endif
