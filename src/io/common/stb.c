/* The parts of stb that this build uses: PSD, and whatever it lacks a better library for. */
#include "io/common/stb.h"

#include <stdlib.h>

/* On a damaged file stb_image can use tables and pixels that it never filled. */
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PSD
#if !IO_WITH_SPNG
#define STBI_ONLY_PNG
#endif
#if !IO_WITH_JPEG
#define STBI_ONLY_JPEG
#endif
#if !IO_WITH_GIF
#define STBI_ONLY_GIF
#endif
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#if !IO_WITH_JPEG || !IO_WITH_ISAL
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#endif

#if !IO_WITH_ISAL
uint32_t stb_crc32(const uint8_t *bytes, size_t size)
{
    return stbiw__crc32((unsigned char *)bytes, (int)size);
}

uint8_t *stb_compress(const uint8_t *bytes, size_t size, size_t *packed_size)
{
    int length = 0;
    uint8_t *packed = stbi_zlib_compress((unsigned char *)bytes, (int)size, &length,
                                         stbi_write_png_compression_level);
    *packed_size = (size_t)length;
    return packed;
}
#endif
