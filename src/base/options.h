/* Structs that start with their own size, from callers built against any header. */
#ifndef FSC_BASE_OPTIONS_H
#define FSC_BASE_OPTIONS_H

#include <filterscope/error.h>

/* Reads the size that the caller set, and refuses one that cannot be a struct's. */
fsc_status fsc_struct_size(const void *given, size_t *size, fsc_error *error);

/* Copies `given`, which may be NULL, into `whole`, with zeros for the fields that it lacks. It may
 * have fields from a newer header only if they are zero, since the library could not obey them. */
fsc_status fsc_options_read(const void *given, void *whole, size_t size, fsc_error *error);

#endif
