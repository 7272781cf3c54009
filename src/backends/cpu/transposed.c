#include "backends/cpu/transposed.h"

#include <string.h>

/* Rows of the narrow frame that are copied at once, and so stay in the nearest cache. */
enum { BAND = 64 };

typedef enum direction { TO_WIDE, TO_NARROW } direction;

static inline void transpose_as(fsc_plane narrow, fsc_plane wide, direction way, size_t size)
{
    for (int top = 0; top < narrow.height; top += BAND) {
        const int count = fsc_min(BAND, narrow.height - top);
        for (int x = 0; x < narrow.width; x++) {
            uint8_t *down = narrow.pixels + top * narrow.stride + (size_t)x * size;
            uint8_t *along = wide.pixels + x * wide.stride + (size_t)top * size;
#pragma GCC unroll 8
            for (int done = 0; done < count; done++, down += narrow.stride, along += size) {
                memcpy(way == TO_WIDE ? along : down, way == TO_WIDE ? down : along, size);
            }
        }
    }
}

static inline void transpose(const fsc_plane *narrow, const fsc_plane *wide, direction way)
{
    if (narrow->channels == 1) {
        transpose_as(*narrow, *wide, way, 1);
    } else {
        transpose_as(*narrow, *wide, way, 4);
    }
}

/* An odd number of cache lines spreads the rows over the cache's sets. */
static size_t turn(fsc_plane *plane)
{
    const int width = plane->height;
    plane->height = plane->width;
    plane->width = width;
    plane->stride = (ptrdiff_t)(fsc_align((size_t)width * (size_t)plane->channels) | FSC_ALIGNMENT);
    return (size_t)plane->stride * (size_t)plane->height;
}

fsc_status fsc_transposed_prepare(const fsc_job *job, fsc_cpu *cpu, fsc_job *turned,
                                  fsc_error *error)
{
    *turned = *job;
    const size_t source_bytes = turn(&turned->source);
    uint8_t *room = fsc_cpu_workspace(cpu, source_bytes + turn(&turned->destination), error);
    if (!room) {
        return FSC_ERROR_MEMORY;
    }
    turned->source.pixels = room;
    turned->destination.pixels = room + source_bytes;
    transpose(&job->source, &turned->source, TO_WIDE);
    return FSC_OK;
}

void fsc_transposed_deliver(const fsc_job *turned, const fsc_job *job)
{
    transpose(&job->destination, &turned->destination, TO_NARROW);
}
