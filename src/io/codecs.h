/* What this build reads and writes, for `doctor`. */
#ifndef IO_CODECS_H
#define IO_CODECS_H

#include <filterscope/error.h>

FSC_BEGIN_DECLARATIONS

typedef struct codec_summary {
    const char *format;  /* such as "JPEG"; the last row is "ICC profiles" */
    const char *reader;  /* such as "libjpeg-turbo" or "built in"; NULL if it is not read */
    const char *writer;  /* NULL if it is not written */
    const char *missing; /* the first library that this build lacks for it, or NULL */
    /* Why a library that is loaded on demand cannot be used, and what to install; or empty. */
    fsc_error fault;
} codec_summary;

/* False once `index`, which counts from 0, is past the last. It loads every such library. */
bool codecs_describe(int index, codec_summary *summary);

FSC_END_DECLARATIONS
#endif
