/* Estimates the host memory that filtering an image takes, before it is decoded. */
#ifndef CLI_BATCH_MEMORY_H
#define CLI_BATCH_MEMORY_H

#include "cli/batch/request.h"

/* The bytes of the source, its turned copy, and the chain's values at its widest point. `source`
 * needs no pixels. `result` gets the size and format of the last stage that can run on it. */
uint64_t batch_memory_of_chain(const batch_request *request, const fsc_frame *source,
                               fsc_frame *result);

static inline uint64_t batch_memory_of_frame(int width, int height, fsc_format format)
{
    return (uint64_t)width * (uint64_t)height * fsc_format_pixel_bytes(format);
}

#endif
