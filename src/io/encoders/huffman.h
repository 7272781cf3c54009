/* Prefix codes, as deflate stores them. */
#ifndef IO_ENCODERS_HUFFMAN_H
#define IO_ENCODERS_HUFFMAN_H

#include <stdint.h>

/* Deflate allows 15 bits. With 14, four codes and a part of a byte fit in a 64-bit word. */
enum { HUFFMAN_MOST_SYMBOLS = 286, HUFFMAN_MOST_BITS = 14 };

typedef struct huffman {
    uint16_t codes[HUFFMAN_MOST_SYMBOLS];  /* the first bit is the lowest */
    uint8_t lengths[HUFFMAN_MOST_SYMBOLS]; /* 0 for a symbol that is not used */
} huffman;

/* Makes a complete code from how often each symbol is used. There are two symbols or more. */
void huffman_build(const uint32_t *uses, int symbols, huffman *code);

#endif
