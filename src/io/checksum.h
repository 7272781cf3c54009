/* PNG's two checksums. */
#ifndef IO_CHECKSUM_H
#define IO_CHECKSUM_H

#include <filterscope/api.h>

uint32_t checksum_crc32(const uint8_t *bytes, size_t size);
/* Goes on from `adler`, which starts as 1. */
uint32_t checksum_adler32(uint32_t adler, const uint8_t *bytes, size_t size);

#endif
