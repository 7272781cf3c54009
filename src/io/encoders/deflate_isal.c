/* Each call makes deflate blocks that stand alone, so the settings can follow the picture. */
#include "io/common/bytes.h"
#include "io/encoders/deflate.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

enum { CALLS_PER_TRIAL = 16, TRIAL_BYTES = 1 << 15, SPARE_BYTES = 1 << 10 };

typedef struct setting {
    uint32_t level;
    uint16_t window_bits;
} setting;

/* No one setting is best. Each makes the kind of picture named beside it about a tenth smaller
 * than another does. The fastest is first. */
static const setting settings[] = {
    {1, 12}, /* photographs */
    {1, 2},  /* blurred ones, where a short, distant match takes more bits than its bytes would */
    {2, 15}, /* grey ones, such as edges */
};

struct deflater {
    struct isal_zstream codec;
    uint8_t scratch[ISAL_DEF_LVL2_DEFAULT];
    const setting *chosen;
    size_t calls;
    uint32_t adler;
};

deflater *deflater_create(void)
{
    deflater *compressor = calloc(1, sizeof *compressor);
    if (compressor) {
        compressor->chosen = settings;
        compressor->adler = 1;
    }
    return compressor;
}

void deflater_destroy(deflater *compressor)
{
    free(compressor);
}

/* Writes after the stream's end, without extending it. Returns how many bytes it wrote. */
static size_t compress(deflater *compressor, const setting *how, const uint8_t *bytes, size_t size,
                       bool last, buffer *stream)
{
    struct isal_zstream *codec = &compressor->codec;
    isal_deflate_stateless_init(codec);
    codec->level = how->level;
    codec->hist_bits = how->window_bits;
    codec->level_buf = compressor->scratch;
    codec->level_buf_size = sizeof compressor->scratch;
    codec->flush = FULL_FLUSH;
    codec->end_of_stream = last;
    codec->next_in = (uint8_t *)bytes; /* it only reads them */
    codec->avail_in = (uint32_t)size;
    codec->avail_out = (uint32_t)size + SPARE_BYTES; /* enough to store them as they are */
    codec->next_out = buffer_reserve(stream, codec->avail_out);
    if (!codec->next_out || isal_deflate_stateless(codec) != COMP_OK) {
        stream->failed = true;
        return 0;
    }
    return codec->total_out;
}

/* A later setting must beat an earlier one by a fiftieth. */
static void try_settings(deflater *compressor, const uint8_t *sample, buffer *stream)
{
    size_t to_beat = SIZE_MAX;
    for (size_t index = 0; index < sizeof settings / sizeof *settings; index++) {
        size_t size = compress(compressor, &settings[index], sample, TRIAL_BYTES, false, stream);
        if (size < to_beat) {
            to_beat = size - size / 50;
            compressor->chosen = &settings[index];
        }
    }
}

void deflater_write(deflater *compressor, const uint8_t *bytes, size_t size, bool last,
                    buffer *stream)
{
    buffer_append(stream, "\x78\x01", compressor->calls == 0 ? 2 : 0); /* zlib's header */
    if (compressor->calls++ % CALLS_PER_TRIAL == 0 && size >= TRIAL_BYTES) {
        try_settings(compressor, bytes + size - TRIAL_BYTES, stream);
    }
    size_t written = compress(compressor, compressor->chosen, bytes, size, last, stream);
    stream->size += written;
    compressor->adler = isal_adler32(compressor->adler, bytes, size);
    uint8_t adler[4];
    bytes_put_big32(adler, compressor->adler);
    buffer_append(stream, adler, last ? sizeof adler : 0);
}
