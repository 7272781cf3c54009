/* Errors. A call that can fail returns a status and takes an `fsc_error *` last, which may be
 * NULL and is written only on failure. */
#ifndef FILTERSCOPE_ERROR_H
#define FILTERSCOPE_ERROR_H

#include <filterscope/api.h>

FSC_BEGIN_DECLARATIONS

typedef enum fsc_status {
    FSC_OK = 0,
    FSC_ERROR_ARGUMENT = 1,      /* the call itself was wrong */
    FSC_ERROR_CONFIG = 2,        /* a chain, config or device list that a person wrote is wrong */
    FSC_ERROR_LIMIT = 3,         /* an image is larger than the stated limits */
    FSC_ERROR_MEMORY = 4,        /* out of host memory or threads */
    FSC_ERROR_NO_DEVICE = 5,     /* the device asked for is absent or unusable */
    FSC_ERROR_DEVICE_MEMORY = 6, /* out of GPU memory; the context stays usable */
    FSC_ERROR_DEVICE_LOST = 7,   /* the GPU is unusable until the process ends */
    FSC_ERROR_DEVICE = 8,        /* any other failure of CUDA or OpenCL */
    FSC_ERROR_GL = 9,
    FSC_ERROR_IO = 10,          /* a file could not be read or written, or is damaged */
    FSC_ERROR_UNSUPPORTED = 11, /* a valid format or request that this build cannot serve */
    FSC_ERROR_CANCELLED = 12,
    /* Only where filterscope/filter_set.h is used: */
    FSC_ERROR_UNKNOWN_FILTER = 13, /* a chain names a filter that is not built in or loaded */
    FSC_ERROR_COMPILE = 14         /* a loaded filter's code does not compile */
} fsc_status;

#define FSC_MESSAGE_SIZE 1020

typedef struct fsc_error {
    fsc_status status;
    char message[FSC_MESSAGE_SIZE]; /* one UTF-8 sentence that names the cause; no newline */
} fsc_error;

/* Fills `error`, unless it is NULL, and returns `status`. The arguments may point into
 * `error->message`, so a caller can put a place in front of the cause. If the message is too
 * long, its longest arguments lose their middles. Control characters become "?". */
FSC_API fsc_status fsc_fail(fsc_error *error, fsc_status status, const char *format, ...)
    FSC_PRINTF(3, 4);

FSC_END_DECLARATIONS
#endif
