/* The segments that a JPEG file is made of. Each starts with a marker: 0xFF and a code. */
#ifndef IO_DECODERS_JPEG_SEGMENT_H
#define IO_DECODERS_JPEG_SEGMENT_H

#include <filterscope/api.h>

enum {
    MARKER_FIRST_FRAME = 0xC0,
    MARKER_PROGRESSIVE_FRAME = 0xC2,
    MARKER_HUFFMAN_TABLES = 0xC4,
    MARKER_RESERVED = 0xC8,
    MARKER_ARITHMETIC_TABLES = 0xCC,
    MARKER_LAST_FRAME = 0xCF,
    MARKER_FIRST_RESTART = 0xD0,
    MARKER_START_OF_IMAGE = 0xD8,
    MARKER_END_OF_IMAGE = 0xD9,
    MARKER_START_OF_SCAN = 0xDA,
    MARKER_QUANTISATION_TABLES = 0xDB,
    MARKER_RESTART_INTERVAL = 0xDD,
    MARKER_APP0 = 0xE0,
    MARKER_APP1 = 0xE1,
    MARKER_APP2 = 0xE2,
    MARKER_ADOBE = 0xEE,
    MARKER_LAST_APP = 0xEF,
    MARKER_COMMENT = 0xFE
};

typedef struct jpeg_segment {
    int marker;
    size_t start;        /* the marker's offset in the file */
    const uint8_t *data; /* after the marker and the length */
    size_t size;
} jpeg_segment;

/* Reads the next segment from `*offset` on, and steps over it. Coded data, restart markers and
 * stray bytes before it are passed over. False if the file ends first. */
bool jpeg_segment_next(const uint8_t *bytes, size_t size, size_t *offset, jpeg_segment *segment);

/* Whether it is a frame header, which gives the picture's size and the kind of coding. */
bool jpeg_segment_is_frame(const jpeg_segment *segment);

#endif
