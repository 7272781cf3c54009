/* The formats that are written. */
#ifndef IO_ENCODERS_TABLE_H
#define IO_ENCODERS_TABLE_H

#include "io/encoders/encoding.h"

typedef struct encoder {
    const char *format;
    const char *extensions[5];           /* ends with NULL */
    fsc_status (*encode)(encoding *job); /* NULL if this build cannot */
    const char *library;                 /* what encodes it, or would */
    bool keeps_alpha;
    bool takes_quality;
    int most_side;
    const char *missing; /* the faster library that this build lacks, or NULL */
} encoder;

/* NULL after the last. The first is PNG. */
const encoder *encoder_at(int index);
/* By an extension with no dot, in any letter case. NULL if there is none. */
const encoder *encoder_find(const char *extension);

#endif
