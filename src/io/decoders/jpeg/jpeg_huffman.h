/* Steps over a baseline JPEG's blocks as fast as can be, to learn whether they are all there. No
 * coefficient is computed. */
#ifndef IO_DECODERS_JPEG_HUFFMAN_H
#define IO_DECODERS_JPEG_HUFFMAN_H

#include <filterscope/api.h>

enum {
    JPEG_LONGEST_CODE = 16,
    JPEG_LOOKUP_BITS = 12,
    JPEG_MOST_MCU_BLOCKS = 6,
    JPEG_SLACK_BYTES = 256 /* more than a block can take */
};

/* What one or more symbols take of the data, and of a block's 64 coefficients. */
typedef struct jpeg_step {
    uint8_t bits; /* 0 if there is no such step */
    uint8_t coefficients;
} jpeg_step;

typedef struct jpeg_huffman {
    const uint8_t *definition; /* the number of codes of each length, and then their symbols */
    bool ac;
    /* By the next bits of the data: the first symbol, and all whose codes those bits hold. */
    jpeg_step one[1 << JPEG_LOOKUP_BITS];
    jpeg_step several[1 << JPEG_LOOKUP_BITS];
} jpeg_huffman;

/* The tables for each block of an MCU, the unit in which components are interleaved. */
typedef struct jpeg_mcu {
    int blocks;
    const jpeg_huffman *dc[JPEG_MOST_MCU_BLOCKS];
    const jpeg_huffman *ac[JPEG_MOST_MCU_BLOCKS];
} jpeg_mcu;

/* False if the definition is not a valid one. It must outlive the table. */
bool jpeg_huffman_build(jpeg_huffman *table, const uint8_t *definition, bool ac);

/* Whether the data is exactly `count` MCUs of valid codes. Its stuffed zeros have been taken out,
 * and JPEG_SLACK_BYTES that may be read follow it. */
bool jpeg_huffman_holds(const jpeg_mcu *mcu, size_t count, const uint8_t *data, size_t size);

#endif
