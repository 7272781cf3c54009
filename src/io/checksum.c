#include "io/checksum.h"

#include "io/vectorised.h"

#include <pthread.h>

enum { SLICES = 16, ADLER_MODULUS = 65521, LANES = 32, MOST_ROUNDS = 2048 };

/* [n][byte] is the remainder of that byte followed by n zero bytes. */
static uint32_t remainders[SLICES][256];
static pthread_once_t remainders_made = PTHREAD_ONCE_INIT;

static void make_remainders(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int slice = 0; slice < SLICES; slice++) {
            for (int bit = 0; bit < 8; bit++) {
                remainder = remainder >> 1 ^ (remainder & 1 ? 0xEDB88320 : 0);
            }
            remainders[slice][byte] = remainder;
        }
    }
}

uint32_t checksum_crc32(const uint8_t *bytes, size_t size)
{
    pthread_once(&remainders_made, make_remainders);
    uint32_t crc = UINT32_MAX;
    for (; size >= SLICES; size -= SLICES, bytes += SLICES) {
        uint32_t next = 0;
        for (int index = SLICES - 1; index >= 0; index--) {
            uint8_t carried = index < 4 ? (uint8_t)(crc >> 8 * index) : 0;
            next ^= remainders[SLICES - 1 - index][bytes[index] ^ carried];
        }
        crc = next;
    }
    for (; size > 0; size--, bytes++) {
        crc = crc >> 8 ^ remainders[0][(crc ^ *bytes) & 255];
    }
    return ~crc;
}

/* Each lane sums every 32nd byte, and those sums again; the lanes are weighed at the end. */
VECTORISED static uint32_t adler_rounds(uint32_t adler, const uint8_t *bytes, size_t rounds)
{
    uint32_t sums[LANES] = {0};
    uint32_t sums_of_sums[LANES] = {0};
    for (size_t round = 0; round < rounds; round++, bytes += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            sums_of_sums[lane] += sums[lane];
            sums[lane] += bytes[lane];
        }
    }
    uint64_t low = adler & 0xFFFF;
    uint64_t high = (adler >> 16) + low * rounds * LANES;
    for (int lane = 0; lane < LANES; lane++) {
        low += sums[lane];
        high += (uint64_t)sums_of_sums[lane] * LANES + (uint64_t)sums[lane] * (LANES - lane);
    }
    return (uint32_t)(high % ADLER_MODULUS << 16 | low % ADLER_MODULUS);
}

uint32_t checksum_adler32(uint32_t adler, const uint8_t *bytes, size_t size)
{
    while (size >= LANES) {
        size_t rounds = size / LANES < MOST_ROUNDS ? size / LANES : MOST_ROUNDS;
        adler = adler_rounds(adler, bytes, rounds);
        bytes += rounds * LANES;
        size -= rounds * LANES;
    }
    uint32_t low = adler & 0xFFFF;
    uint32_t high = adler >> 16;
    for (size_t index = 0; index < size; index++) {
        low += bytes[index];
        high += low;
    }
    return high % ADLER_MODULUS << 16 | low % ADLER_MODULUS;
}
