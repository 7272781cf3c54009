/* stb_image_write compresses only a whole stream at once, so the rows are gathered first. */
#include "io/common/stb.h"
#include "io/encoders/deflate.h"

#include <stdlib.h>

struct deflater {
    buffer rows;
};

deflater *deflater_create(void)
{
    return calloc(1, sizeof(deflater));
}

void deflater_destroy(deflater *packer)
{
    if (packer) {
        buffer_destroy(&packer->rows);
    }
    free(packer);
}

void deflater_write(deflater *packer, const uint8_t *bytes, size_t size, bool last, buffer *stream)
{
    buffer_append(&packer->rows, bytes, size);
    stream->failed |= packer->rows.failed;
    if (last && !stream->failed) {
        size_t packed_size = 0;
        uint8_t *packed = stb_compress(packer->rows.bytes, packer->rows.size, &packed_size);
        stream->failed = !packed;
        buffer_append(stream, packed, packed_size);
        free(packed);
    }
}
