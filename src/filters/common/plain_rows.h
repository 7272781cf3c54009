/* Tuned code that moves pixels works on plain rows: whole pixels side by side, with nothing left to
 * apply. These functions carry rows between that form and a job's frames. On 8 bits they apply the
 * job's points, go between grey and RGBA, and weight colour by alpha. */
#ifndef FSC_FILTERS_COMMON_PLAIN_ROWS_H
#define FSC_FILTERS_COMMON_PLAIN_ROWS_H

#include "backends/cpu/code.h"

#define fsc_plain_for_moving FSC_PER_LEVEL(fsc_plain_for_moving)
#define fsc_plain_for_mixing FSC_PER_LEVEL(fsc_plain_for_mixing)
#define fsc_plain_read FSC_PER_LEVEL(fsc_plain_read)
#define fsc_plain_target FSC_PER_LEVEL(fsc_plain_target)
#define fsc_plain_write FSC_PER_LEVEL(fsc_plain_write)
#define fsc_plain_write_floats FSC_PER_LEVEL(fsc_plain_write_floats)

typedef struct fsc_plain_rows {
    const fsc_job *job;
    int channels;
    int pixel_bytes;
    bool weigh;
    bool reads_in_place;         /* the source's rows are plain already */
    const fsc_point *before_too; /* what writing applies first */
} fsc_plain_rows;

/* For code that only copies pixels. It reads in place, since writing can apply both points. */
fsc_plain_rows fsc_plain_for_moving(const fsc_job *job);
fsc_plain_rows fsc_plain_for_mixing(const fsc_job *job, bool weigh);

/* Bytes for a row of so many pixels, and for the vectors that run past its end. */
static inline size_t fsc_plain_room(int pixels, size_t pixel_bytes)
{
    return fsc_round_up((size_t)pixels + FSC_ALIGNMENT, FSC_ALIGNMENT) * pixel_bytes;
}

/* Row y of the source, in place or in `room`. Nothing past its end may be read. */
const uint8_t *fsc_plain_read(const fsc_plain_rows *plain, int y, uint8_t *room);

/* Where best to make row y, for code that writes nothing past its end: in place, or in `room`. */
uint8_t *fsc_plain_target(const fsc_plain_rows *plain, int y, uint8_t *room);

/* These write row y of the destination. Call fsc_finish_streaming before the task ends. */
void fsc_plain_write(const fsc_plain_rows *plain, int y, const uint8_t *row);
/* Rounds and saturates, in place. */
void fsc_plain_write_floats(const fsc_plain_rows *plain, int y, float *row);

#endif
