#include "io/decoders/jpeg/jpeg_huffman.h"

#include "io/common/bytes.h"

enum {
    LOOKUPS = 1 << JPEG_LOOKUP_BITS,
    LAST_COEFFICIENT = 63,
    PAST_BLOCK = 64,  /* a bit of a coefficient's index */
    ENDS_BLOCK = 128, /* a flag in a step's `coefficients` */
    SIXTEEN_ZEROS = 0xF0,
    MOST_DC_BITS = 11,
    MOST_AC_BITS = 10
};

/* A symbol is a count of zero coefficients, and the size of the value that follows its code. */
static jpeg_step step_of(bool ac, int symbol, int code_bits)
{
    const int value_bits = ac ? symbol & 15 : symbol;
    if (ac && symbol == 0) {
        return (jpeg_step){(uint8_t)code_bits, ENDS_BLOCK};
    }
    if (value_bits > (ac ? MOST_AC_BITS : MOST_DC_BITS) ||
        (ac && value_bits == 0 && symbol != SIXTEEN_ZEROS)) {
        return (jpeg_step){0};
    }
    return (jpeg_step){(uint8_t)(code_bits + value_bits), (uint8_t)((symbol >> 4) + 1)};
}

/* Joins the symbols whose codes lie within `index`. The last one's value may reach past it. */
static jpeg_step join_steps(const jpeg_huffman *table, const uint8_t *code_bits, unsigned index)
{
    jpeg_step joined = {0};
    while (joined.bits < JPEG_LOOKUP_BITS && !(joined.coefficients & ENDS_BLOCK)) {
        const unsigned rest = (index << joined.bits) % LOOKUPS;
        const jpeg_step next = table->one[rest];
        if (next.bits == 0 || joined.bits + code_bits[rest] > JPEG_LOOKUP_BITS ||
            joined.coefficients + next.coefficients % ENDS_BLOCK > LAST_COEFFICIENT) {
            break;
        }
        joined.bits += next.bits;
        joined.coefficients += next.coefficients;
    }
    return joined.bits > 0 ? joined : (jpeg_step){0, PAST_BLOCK};
}

bool jpeg_huffman_build(jpeg_huffman *table, const uint8_t *definition, bool ac)
{
    uint8_t code_bits[LOOKUPS] = {0};
    const uint8_t *symbol = definition + JPEG_LONGEST_CODE;
    *table = (jpeg_huffman){.definition = definition, .ac = ac};
    unsigned code = 0;
    for (int length = 1; length <= JPEG_LONGEST_CODE; length++, code <<= 1) {
        /* No code is all ones, which is the padding. */
        if (code + definition[length - 1] >= 1U << length) {
            return false;
        }
        for (int left = definition[length - 1]; left > 0; left--, code++, symbol++) {
            if (!ac && *symbol > MOST_DC_BITS) {
                return false;
            }
            const unsigned count = LOOKUPS >> length;
            for (unsigned index = code * count; index < (code + 1) * count; index++) {
                table->one[index] = step_of(ac, *symbol, length);
                code_bits[index] = (uint8_t)length;
            }
        }
    }
    for (unsigned index = 0; ac && index < LOOKUPS; index++) {
        table->several[index] = join_steps(table, code_bits, index);
    }
    return true;
}

/* `window` has the next bits at its top. */
static inline jpeg_step find_one_step(const jpeg_huffman *table, uint64_t window)
{
    const jpeg_step known = table->one[window >> (64 - JPEG_LOOKUP_BITS)];
    if (known.bits > 0) {
        return known;
    }
    const uint8_t *symbols = table->definition + JPEG_LONGEST_CODE;
    uint64_t first_code = 0;
    for (int length = 1; length <= JPEG_LONGEST_CODE; length++) {
        const uint64_t rank = (window >> (64 - length)) - first_code;
        const unsigned count = table->definition[length - 1];
        if (rank < count) {
            return step_of(table->ac, symbols[rank], length);
        }
        symbols += count;
        first_code = (first_code + count) << 1;
    }
    return known;
}

/* At least 57 bits from `position` on, at the top. */
static inline uint64_t window_at(const uint8_t *data, size_t position)
{
    const uint8_t *bytes = data + position / 8;
    return ((uint64_t)bytes_big32(bytes) << 32 | bytes_big32(bytes + 4)) << position % 8;
}

/* Returns the position after the block, or SIZE_MAX if its codes are wrong. */
static inline size_t skip_block(const uint8_t *data, size_t position, const jpeg_huffman *dc,
                                const jpeg_huffman *ac)
{
    uint64_t window = window_at(data, position);
    jpeg_step step = find_one_step(dc, window);
    unsigned index = 1;
    while (step.bits > 0) {
        /* No step is over 27 bits, so the lookup can use what is left of the last window, and
         * need not wait for the next to load. */
        const uint64_t rest = window << step.bits;
        position += step.bits;
        if (index > LAST_COEFFICIENT) {
            return index == LAST_COEFFICIENT + 1 || index > ENDS_BLOCK ? position : SIZE_MAX;
        }
        window = window_at(data, position);
        step = ac->several[rest >> (64 - JPEG_LOOKUP_BITS)];
        /* Near a full block's end, the later symbols may be the next block's. */
        if ((index + step.coefficients) & PAST_BLOCK) {
            step = find_one_step(ac, window);
        }
        index += step.coefficients;
    }
    return SIZE_MAX;
}

bool jpeg_huffman_holds(const jpeg_mcu *mcu, size_t count, const uint8_t *data, size_t size)
{
    size_t position = 0; /* in bits */
    for (; count > 0; count--) {
        for (int block = 0; block < mcu->blocks; block++) {
            position = skip_block(data, position, mcu->dc[block], mcu->ac[block]);
            if (position / 8 > size) {
                return false;
            }
        }
    }
    return (position + 7) / 8 == size;
}
