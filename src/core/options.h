/* Structs that start with their own size, from callers built against any header. */
#ifndef FSC_CORE_OPTIONS_H
#define FSC_CORE_OPTIONS_H

#include <filterscope/error.h>

/* Copies `given`, which may be NULL, into `whole`, with zeros for the fields that it lacks. */
fsc_status fsc_options_read(const void *given, void *whole, size_t size, fsc_error *error);

#endif
