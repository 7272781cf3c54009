/* Frames in host memory, and what a chain should make of them. */
#ifndef TESTS_GL_PICTURES_H
#define TESTS_GL_PICTURES_H

#include <filterscope/filterscope.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

/* These want the call to take `&error`, which they declare. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        fsc_error error = {0};                                                                     \
        check_status(call, &error, FSC_OK, "", __FILE__, __LINE__);                                \
    } while (0)
#define assert_refused(call, status, words)                                                        \
    do {                                                                                           \
        fsc_error error = {0};                                                                     \
        check_status(call, &error, status, words, __FILE__, __LINE__);                             \
    } while (0)

void check_status(fsc_status status, const fsc_error *error, fsc_status expected, const char *words,
                  const char *file, int line);

bool has_gpu(void);
fsc_context *context_on(const char *devices);
fsc_chain *chain_from(const char *spec);

fsc_frame picture_blank(int width, int height);
fsc_frame picture_blank_as(int width, int height, fsc_format format);
/* Ramps, blocks and noise, so that every filter has something to change. */
fsc_frame picture_random(int width, int height, unsigned seed, bool opaque);
/* The result on one CPU thread, top row first. */
fsc_frame picture_filtered_as(const fsc_chain *chain, const fsc_frame *source, fsc_format format);
fsc_frame picture_filtered(const fsc_chain *chain, const fsc_frame *source);
uint8_t *picture_row(const fsc_frame *frame, int y);
/* Compares what the two show, whatever their strides and origins. */
bool pictures_equal(const fsc_frame *first, const fsc_frame *second);

#endif
