#include "io/encoders/deflate.h"

#include "io/encoders/huffman.h"
#include "io/vectorised.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum {
    END_OF_BLOCK = 256,
    FIRST_LENGTH = 257,
    LITERAL_SYMBOLS = 286,
    DISTANCE_SYMBOLS = 30,
    SHORTEST_COPY = 3,
    LONGEST_COPY = 258,
    FARTHEST_GREY = 1024, /* past this, a copy costs more than three literals */
    WORD = 8,
    HEADER_BYTES = 256
};

/* Some bytes as they are, and then a copy of earlier ones, unless its length is 0. */
typedef struct step {
    uint32_t literals;
    uint16_t length;
    uint16_t distance;
} step;

/* A length or a distance is a symbol followed by some plain bits. */
typedef struct ranged {
    uint16_t symbol;
    uint16_t extra;
    uint8_t extra_bits;
} ranged;

/* A symbol's code with its plain bits, ready to be written. */
typedef struct bits {
    uint32_t value;
    uint32_t count;
} bits;

typedef struct bit_writer {
    uint8_t *next;
    uint64_t waiting;
    unsigned count;
} bit_writer;

struct deflater {
    bit_writer writer; /* between blocks, it keeps the bits that do not fill a byte */
    uint32_t literal_uses[4][LITERAL_SYMBOLS]; /* four, so that equal bytes do not wait in line */
    uint32_t length_uses[LONGEST_COPY + 1];
    uint32_t distance_uses[FARTHEST_GREY + 1];
    huffman literals;
    huffman distances;
    bits length_bits[LONGEST_COPY + 1];
    bits distance_bits[FARTHEST_GREY + 1];
    size_t step_count;
    step steps[DEFLATE_MOST_BYTES / SHORTEST_COPY + 1];
};

deflater *deflater_create(void)
{
    deflater *packer = malloc(sizeof *packer);
    if (packer) {
        packer->writer = (bit_writer){0};
    }
    return packer;
}

void deflater_destroy(deflater *packer)
{
    free(packer);
}

/* Both kinds of symbol grow like floats: an exponent, and `precision` bits of mantissa. */
static ranged split(unsigned value, unsigned precision, unsigned first_symbol)
{
    unsigned shift = 0;
    while (value >> shift >= 2U << precision) {
        shift++;
    }
    return (ranged){(uint16_t)(first_symbol + (shift << precision) + (value >> shift)),
                    (uint16_t)(value & ((1U << shift) - 1)), (uint8_t)shift};
}

static ranged split_length(unsigned length)
{
    return length == LONGEST_COPY ? (ranged){LITERAL_SYMBOLS - 1, 0, 0}
                                  : split(length - SHORTEST_COPY, 2, FIRST_LENGTH);
}

static ranged split_distance(unsigned distance)
{
    return split(distance - 1, 1, 0);
}

static inline bool word_repeats(const uint8_t *bytes)
{
    uint64_t word;
    uint64_t one_back;
    memcpy(&word, bytes, WORD);
    memcpy(&one_back, bytes - 1, WORD);
    return word == one_back;
}

/* How many bytes from `at` equal the one before it. */
static inline size_t run_length(const uint8_t *bytes, size_t at, size_t size)
{
    size_t most = size - at < LONGEST_COPY ? size - at : LONGEST_COPY;
    size_t length = 0;
    while (length + WORD <= most && word_repeats(bytes + at + length)) {
        length += WORD;
    }
    while (length < most && bytes[at + length] == bytes[at - 1]) {
        length++;
    }
    return length;
}

static inline void add_step(deflater *packer, size_t literals, size_t length, size_t distance)
{
    packer->steps[packer->step_count++] =
        (step){(uint32_t)literals, (uint16_t)length, (uint16_t)distance};
    packer->length_uses[length]++;
    packer->distance_uses[distance]++;
}

static void finish_steps(deflater *packer, const uint8_t *bytes, size_t copied, size_t at,
                         size_t size)
{
    for (; at < size; at++) {
        packer->literal_uses[0][bytes[at]]++;
    }
    add_step(packer, size - copied, 0, 0);
}

/* Goes a word at a time, so it finds only runs that are long enough to be worth a copy. */
static void find_runs(deflater *packer, const uint8_t *bytes, size_t size)
{
    size_t copied = 0;
    size_t at = 1;
    packer->literal_uses[0][bytes[0]]++;
    while (at + WORD <= size) {
        if (word_repeats(bytes + at)) {
            size_t length = run_length(bytes, at, size);
            add_step(packer, at - copied, length, 1);
            copied = at += length;
            continue;
        }
        for (size_t index = 0; index < WORD; index++) {
            packer->literal_uses[index % 4][bytes[at + index]]++;
        }
        at += WORD;
    }
    finish_steps(packer, bytes, copied, at, size);
}

static inline bool is_grey(const uint8_t *bytes)
{
    return bytes[0] == bytes[1] && bytes[0] == bytes[2];
}

/* A grey pixel is three equal bytes: a copy of the last such pixel says it once. */
static void find_greys(deflater *packer, const uint8_t *bytes, size_t size)
{
    uint32_t last_seen[256] = {0};
    size_t copied = 0;
    size_t at = 1;
    packer->literal_uses[0][bytes[0]]++;
    while (at + WORD <= size) {
        size_t length = SHORTEST_COPY;
        size_t distance = 0;
        if (word_repeats(bytes + at)) {
            length = run_length(bytes, at, size);
            distance = 1;
            last_seen[bytes[at]] = (uint32_t)(at + length - SHORTEST_COPY);
        } else if (is_grey(bytes + at)) {
            uint32_t seen = last_seen[bytes[at]];
            distance = seen && at - seen <= FARTHEST_GREY ? at - seen : 0;
            last_seen[bytes[at]] = (uint32_t)at;
        }
        if (distance == 0) {
            packer->literal_uses[0][bytes[at++]]++;
            continue;
        }
        add_step(packer, at - copied, length, distance);
        copied = at += length;
    }
    finish_steps(packer, bytes, copied, at, size);
}

/* In grey rows one place in three starts a pixel; in colour, few start three equal bytes that are
 * not zeros. The stride is prime, so that the places tried fall on every channel. */
static bool looks_grey(const uint8_t *bytes, size_t size)
{
    size_t tried = 0;
    size_t greys = 0;
    for (size_t at = 2; at + 3 <= size; at += 61) {
        tried += bytes[at] != 0;
        greys += bytes[at] != 0 &&
                 (is_grey(bytes + at) || is_grey(bytes + at - 1) || is_grey(bytes + at - 2));
    }
    return greys * 16 > tried * 15;
}

static bits join(const huffman *code, ranged number)
{
    unsigned length = code->lengths[number.symbol];
    return (bits){code->codes[number.symbol] | (uint32_t)number.extra << length,
                  length + number.extra_bits};
}

static void make_codes(deflater *packer)
{
    uint32_t literals[LITERAL_SYMBOLS] = {[END_OF_BLOCK] = 1};
    uint32_t distances[DISTANCE_SYMBOLS] = {0};
    for (int index = 0; index < 4 * 256; index++) {
        literals[index % 256] += packer->literal_uses[index / 256][index % 256];
    }
    for (unsigned length = SHORTEST_COPY; length <= LONGEST_COPY; length++) {
        literals[split_length(length).symbol] += packer->length_uses[length];
    }
    for (unsigned distance = 1; distance <= FARTHEST_GREY; distance++) {
        distances[split_distance(distance).symbol] += packer->distance_uses[distance];
    }
    huffman_build(literals, LITERAL_SYMBOLS, &packer->literals);
    huffman_build(distances, DISTANCE_SYMBOLS, &packer->distances);
    for (unsigned length = SHORTEST_COPY; length <= LONGEST_COPY; length++) {
        packer->length_bits[length] = join(&packer->literals, split_length(length));
    }
    for (unsigned distance = 1; distance <= FARTHEST_GREY; distance++) {
        packer->distance_bits[distance] = join(&packer->distances, split_distance(distance));
    }
    packer->length_bits[0] = join(&packer->literals, (ranged){END_OF_BLOCK, 0, 0});
    packer->distance_bits[0] = (bits){0, 0};
}

/* At most 56 bits may be added between two flushes. */
static inline void add_bits(bit_writer *writer, uint64_t value, unsigned count)
{
    writer->waiting |= value << writer->count;
    writer->count += count;
}

/* Always stores a whole word, and keeps the bytes of it that are complete. */
static inline void flush(bit_writer *writer)
{
    uint64_t word = htole64(writer->waiting);
    memcpy(writer->next, &word, sizeof word);
    writer->next += writer->count / 8;
    writer->waiting >>= writer->count & ~7U;
    writer->count %= 8;
}

static void write_bits(bit_writer *writer, uint64_t value, unsigned count)
{
    add_bits(writer, value, count);
    flush(writer);
}

/* The codes' lengths are themselves coded: here, with no repeats. */
static void write_block_header(deflater *packer, bool last)
{
    enum { DYNAMIC_CODES = 2, LENGTH_SYMBOLS = 19, TOTAL = LITERAL_SYMBOLS + DISTANCE_SYMBOLS };
    static const uint8_t order[LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[TOTAL];
    memcpy(lengths, packer->literals.lengths, LITERAL_SYMBOLS);
    memcpy(lengths + LITERAL_SYMBOLS, packer->distances.lengths, DISTANCE_SYMBOLS);
    /* A head start for each length that is used keeps these codes within their 7 bits. */
    uint32_t uses[LENGTH_SYMBOLS] = {0};
    for (int index = 0; index < TOTAL; index++) {
        uses[lengths[index]] += uses[lengths[index]] ? 1 : TOTAL / 8;
    }
    huffman code;
    huffman_build(uses, LENGTH_SYMBOLS, &code);

    bit_writer *writer = &packer->writer;
    write_bits(writer, last, 1);
    write_bits(writer, DYNAMIC_CODES, 2);
    write_bits(writer, LITERAL_SYMBOLS - FIRST_LENGTH, 5);
    write_bits(writer, DISTANCE_SYMBOLS - 1, 5);
    write_bits(writer, LENGTH_SYMBOLS - 4, 4);
    for (int index = 0; index < LENGTH_SYMBOLS; index++) {
        write_bits(writer, code.lengths[order[index]], 3);
    }
    for (int index = 0; index < TOTAL; index++) {
        write_bits(writer, code.codes[lengths[index]], code.lengths[lengths[index]]);
    }
}

/* The last step's length of 0 writes the end of the block. */
VECTORISED static void write_steps(deflater *packer, const uint8_t *bytes)
{
    bit_writer writer = packer->writer;
    const huffman *code = &packer->literals;
    const step *end = packer->steps + packer->step_count;
    for (const step *next = packer->steps; next < end; next++) {
        size_t left = next->literals;
        for (; left >= 4; left -= 4, bytes += 4) {
            for (int index = 0; index < 4; index++) {
                add_bits(&writer, code->codes[bytes[index]], code->lengths[bytes[index]]);
            }
            flush(&writer);
        }
        for (; left > 0; left--, bytes++) {
            add_bits(&writer, code->codes[*bytes], code->lengths[*bytes]);
            flush(&writer);
        }
        bits length = packer->length_bits[next->length];
        bits distance = packer->distance_bits[next->distance];
        add_bits(&writer, length.value, length.count);
        add_bits(&writer, distance.value, distance.count);
        flush(&writer);
        bytes += next->length;
    }
    packer->writer = writer;
}

void deflater_write(deflater *packer, const uint8_t *bytes, size_t size, bool last, buffer *stream)
{
    /* No byte costs more than 14 bits, alone or as a third of the shortest copy. */
    packer->writer.next = buffer_reserve(stream, 2 * size + 2 * (size_t)HEADER_BYTES);
    if (!packer->writer.next) {
        return;
    }
    memset(packer->literal_uses, 0, sizeof packer->literal_uses);
    memset(packer->length_uses, 0, sizeof packer->length_uses);
    memset(packer->distance_uses, 0, sizeof packer->distance_uses);
    packer->step_count = 0;
    if (looks_grey(bytes, size)) {
        find_greys(packer, bytes, size);
    } else {
        find_runs(packer, bytes, size);
    }
    make_codes(packer);
    write_block_header(packer, last);
    write_steps(packer, bytes);
    if (last) {
        write_bits(&packer->writer, 0, 7);
    }
    stream->size = (size_t)(packer->writer.next - stream->bytes);
}
