/* Writing large frames past the cache, which saves reading each line before it is written. */
#ifndef FSC_BACKENDS_CPU_STREAMING_H
#define FSC_BACKENDS_CPU_STREAMING_H

#include "backends/cpu/tasks.h"
#include "backends/cpu/vector.h"

/* A destination this large would leave the cache before anything read it. */
static inline bool fsc_worth_streaming(const fsc_plane *destination)
{
    return fsc_plane_row_bytes(destination) * (size_t)destination->height >= 16000000;
}

/* memcpy, or with whole cache lines streamed: then call fsc_finish_streaming before the task ends.
 */
static inline void fsc_copy_out(uint8_t *to, const uint8_t *from, size_t bytes, bool streaming)
{
    size_t done = 0;
    if (streaming && bytes >= 2 * FSC_ALIGNMENT) {
        done = -(uintptr_t)to % FSC_ALIGNMENT;
        memcpy(to, from, done);
        for (const size_t end = bytes - (bytes - done) % FSC_ALIGNMENT; done < end;
             done += FSC_VECTOR_BYTES) {
            fsc_stream(to + done, fsc_load(from + done));
        }
    }
    memcpy(to + done, from + done, bytes - done);
}

#endif
