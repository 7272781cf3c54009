#include "io/common/crc32.h"

#if IO_WITH_ISAL
#include <isa-l/crc.h>
#else
#include "io/common/stb.h"
#endif

uint32_t crc32_of(const uint8_t *bytes, size_t size)
{
#if IO_WITH_ISAL
    return crc32_gzip_refl(0, bytes, size);
#else
    return stb_crc32(bytes, size);
#endif
}
