/* The formats that are written. */
#ifndef IO_ENCODERS_TABLE_H
#define IO_ENCODERS_TABLE_H

#include "io/common/module.h"
#include "io/encoders/encoding.h"

enum {
    HOLDS_U8 = 1 << FSC_SAMPLE_U8,
    HOLDS_U16 = 1 << FSC_SAMPLE_U16,
    HOLDS_F32 = 1 << FSC_SAMPLE_F32,
    HOLDS_BILEVEL = HOLDS_F32 << 1,
    HOLDS_ALPHA = HOLDS_F32 << 2,
    HOLDS_PAGES = HOLDS_F32 << 3
};

typedef struct encoder {
    const char *format;
    const char *extensions[5]; /* ends with NULL */
    /* Writes a page, and ends the file if it is the last. NULL if this build cannot. */
    fsc_status (*encode)(encoding *job);
    /* Frees what `encode` left in the job's `state`, whether or not the file was ended. */
    void (*close)(void *state);
    const char *library; /* what encodes it, or would */
    const char *missing; /* the faster library that this build lacks, or NULL */
    unsigned holds;
    bool grey_only;
    bool takes_quality;
    bool keeps_depth; /* it is a format for data, so it gets the result's own depth by default */
    int most_side;    /* 0 is FSC_MAX_SIDE */
    const format_module *module; /* if set, it has both functions and names the library */
} encoder;

/* NULL after the last. The first is PNG. */
const encoder *encoder_at(int index);
/* By an extension with no dot, in any letter case. NULL if there is none. */
const encoder *encoder_find(const char *extension);

/* Gives an encoder that has a module its functions. Fails as module_load does. */
fsc_status encoder_load(const encoder *writer, fsc_error *error);

#endif
