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

void deflater_destroy(deflater *compressor)
{
    if (compressor) {
        buffer_destroy(&compressor->rows);
    }
    free(compressor);
}

void deflater_write(deflater *compressor, const uint8_t *bytes, size_t size, bool last,
                    buffer *stream)
{
    buffer_append(&compressor->rows, bytes, size);
    stream->failed |= compressor->rows.failed;
    if (last && !stream->failed) {
        size_t packed_size = 0;
        uint8_t *packed = stb_compress(compressor->rows.bytes, compressor->rows.size, &packed_size);
        stream->failed = !packed;
        buffer_append(stream, packed, packed_size);
        free(packed);
    }
}
