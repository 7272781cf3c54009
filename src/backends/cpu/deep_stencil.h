/* What stencil.h is to 8 bits, for one channel of 16 bits or floats. Rows are the frame's own
 * samples, borders included, and a filter may make several rows in a step.
 *
 * Most such filters are limited by memory, so they hand over each vector of their result as it is
 * made: it is streamed to a large frame, and the next step's input is prefetched, while the core
 * computes. Offsets along rows are in bytes. */
#ifndef FSC_BACKENDS_CPU_DEEP_STENCIL_H
#define FSC_BACKENDS_CPU_DEEP_STENCIL_H

#include "backends/cpu/stencil.h"
#include "backends/cpu/vector_deep.h"

#define fsc_deep_stencil_run FSC_PER_LEVEL(fsc_deep_stencil_run)

enum { FSC_MOST_ROWS_AT_ONCE = 96 };

/* Where one row of a result goes. Copy it to a local variable before a loop. */
typedef struct fsc_output {
    uint8_t *row;         /* scratch, which is copied to the frame but for the streamed bytes */
    uint8_t *frame;       /* the frame's address of the first streamed byte */
    uint32_t first;       /* that byte's offset */
    uint32_t streamed;    /* how many there are */
    uintptr_t next_input; /* the source row that will be loaded for this one's successor */
} fsc_output;

/* For each vector of a row, once, in whichever of the filter's loops waits least on memory. */
FSC_INLINE void fsc_output_prefetch(fsc_output output, int x)
{
    __builtin_prefetch((const void *)(output.next_input + (uintptr_t)x), 0, 2);
}

FSC_INLINE void fsc_output_put(fsc_output output, int x, fsc_u8s value)
{
    const uint32_t offset = (uint32_t)x - output.first;
    if (offset < output.streamed) {
        fsc_stream(output.frame + offset, value);
    } else {
        fsc_store(output.row + x, value);
    }
}

typedef struct fsc_deep_stencil {
    /* Makes `rows_at_once` rows, so its window has that many rows and twice the radius. The
     * window's `result` is the first output's `row`, and its `y` and `step` are of that row. */
    void (*filter)(const fsc_window *window, const fsc_output *outputs);
    /* If not NULL, is given each row once, as it enters the window, and may change it. */
    void (*prepare)(const fsc_window *window, uint8_t *row);
    const void *data;
    uint32_t nan_bits; /* unless 0, floats are loaded as keys, and every NaN as if it had these */
    int radius;
    fsc_border border;
    int rows_at_once; /* 0 is 1 */
    int granule;      /* rows have room for the width rounded up to this; 0 is a cache line */
    bool widens;      /* rows have room for floats, whatever the sample */
    bool fills_rows;  /* results go to each output's `row` alone, where the filter may read them */
    int state_rows;   /* the state, zeroed at first, is this many times `pitch` bytes... */
    size_t state_bytes; /* ...and this many more */
} fsc_deep_stencil;

/* Declines any job but one channel of 16 bits or floats. */
fsc_status fsc_deep_stencil_run(const fsc_deep_stencil *stencil, const fsc_job *job, fsc_cpu *cpu,
                                fsc_error *error);

#endif
