/* Turns a user's code into a program that a device can run. A back end supplies the compiler, and
 * this file does what all share: it wraps the text, keeps the result in memory and in the cache
 * folder, and puts the compiler's messages in the user's terms. Any thread may call it. */
#ifndef FSC_BACKENDS_USER_PROGRAM_H
#define FSC_BACKENDS_USER_PROGRAM_H

#include "base/compiling.h"
#include "base/user_code.h"

/* One program is kept for each compiler, device, variant and source type. */
typedef struct fsc_user_target {
    fsc_user_code *code;
    const fsc_compiler *compiler;
    int device;
    int variant;           /* the back end's own number for its `before`, `after` and options */
    fsc_pixel_type source; /* for the raw form, code->raw.source */
    /* The back end's own text, or NULL. The compiler is given `before`; for the portable form,
     * kernels/user/prelude.h; the user's text; and `after`, which holds the entry point. */
    const char *before;
    const char *after;
    const void *data; /* for the compiler's functions */
} fsc_user_target;

/* Finds the program, or else loads it from the cache, or else compiles it. The first costs only a
 * lock, and code that did not compile is not tried again. The program lives as long as the code.
 * `messages` is NULL, or zeroed and then as in fsc_filter_compile. */
fsc_status fsc_user_program_get(const fsc_user_target *target, void **program, fsc_text *messages,
                                fsc_error *error);

/* Unloads all that was compiled from the code. */
void fsc_user_programs_free(fsc_user_code *code);

/* The failure of a raw kernel on any back end but CUDA. */
fsc_status fsc_user_needs_cuda(const fsc_user_code *code, fsc_error *error);

#endif
