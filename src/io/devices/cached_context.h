#ifndef IO_DEVICES_CACHED_CONTEXT_H
#define IO_DEVICES_CACHED_CONTEXT_H

#include <filterscope/context.h>

/* As fsc_context_create, with OpenCL's programs kept in the user's cache. */
fsc_status cached_context_create(const char *devices, int threads, fsc_context **context,
                                 fsc_error *error);

#endif
