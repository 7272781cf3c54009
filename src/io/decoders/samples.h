/* From the numbers that a file stores to a frame's samples. */
#ifndef IO_DECODERS_SAMPLES_H
#define IO_DECODERS_SAMPLES_H

#include "io/decoders/decoding.h"

typedef enum number_kind { NUMBER_UNSIGNED, NUMBER_SIGNED, NUMBER_FLOAT } number_kind;

typedef struct number_type {
    number_kind kind;
    int bytes;    /* 1, 2, 4 or 8 */
    bool swapped; /* its bytes are not in this machine's order */
    double white; /* of an integer that does not use all its bits, such as 4095; otherwise 0 */
} number_type;

/* The `swapped` of numbers that are stored in this order. */
#define NUMBER_BIG_ENDIAN (__BYTE_ORDER__ != __ORDER_BIG_ENDIAN__)
#define NUMBER_LITTLE_ENDIAN (!NUMBER_BIG_ENDIAN)

/* Starts a frame for pixels of 1 to 4 such numbers: grey, grey and alpha, RGB or RGBA. Unsigned
 * numbers of one or two bytes keep their type, and the rest become floats. Sets the nominal range.
 */
fsc_status samples_start(decoding *job, int64_t width, int64_t height, int channels,
                         number_type type);

/* Where a run of numbers goes: to `count` pixels of row `y`, from column `x`. */
typedef struct sample_run {
    int x;
    int y;
    int count;
    int channel;  /* from 0 */
    int channels; /* as given to samples_start */
} sample_run;

/* Stores one channel, from numbers that are `step` bytes apart and need not be aligned. Colour is
 * unscaled, and alpha gets its usual range. */
void samples_store_channel(const decoding *job, sample_run run, number_type type,
                           const uint8_t *numbers, size_t step);
/* Stores a whole row of pixels, whose channels lie side by side. */
void samples_store_row(const decoding *job, int y, int channels, number_type type,
                       const uint8_t *numbers);

#endif
