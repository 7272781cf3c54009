#ifndef IO_COMMON_CRC32_H
#define IO_COMMON_CRC32_H

#include <stddef.h>
#include <stdint.h>

/* The checksum of PNG and zlib. The program's is in crc32.c, and the Python package has its own. */
uint32_t crc32_of(const uint8_t *bytes, size_t size);

#endif
