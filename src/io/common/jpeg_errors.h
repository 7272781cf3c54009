/* Makes libjpeg jump back with a message, where it would print and exit. */
#ifndef IO_COMMON_JPEG_ERRORS_H
#define IO_COMMON_JPEG_ERRORS_H

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>
/* After jpeglib.h, whose settings decide which messages exist. */
#include <jerror.h>

typedef struct jpeg_errors {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    char message[JMSG_LENGTH_MAX];
} jpeg_errors;

/* Returns what to put in the codec's `err`. Warnings are dropped. */
struct jpeg_error_mgr *jpeg_errors_start(jpeg_errors *errors);

#endif
