#include "io/common/png_chain.h"

#include "io/common/bytes.h"
#include "io/common/png_chunk.h"

#include <stdlib.h>

bool png_has_signature(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, PNG_SIGNATURE);
}

/* Where the chain's text starts in a chunk, or 0. Editors that keep it may change its type. */
static size_t text_offset(const png_chunk *chunk)
{
    if (!BYTES_MATCH(chunk->data, chunk->size, 0, PNG_CHAIN_KEYWORD "\0")) {
        return 0;
    }
    size_t offset = sizeof PNG_CHAIN_KEYWORD;
    if (png_chunk_is(chunk, "tEXt")) {
        return offset;
    }
    /* Not compressed, with no language and no translated keyword. */
    bool plain = BYTES_MATCH(chunk->data, chunk->size, offset, "\0\0\0\0");
    return png_chunk_is(chunk, "iTXt") && plain ? offset + 4 : 0;
}

fsc_status png_chain_read(const char *name, const uint8_t *bytes, size_t size, char **json,
                          fsc_error *error)
{
    size_t offset = PNG_SIGNATURE_BYTES;
    png_chunk chunk;
    *json = NULL;
    while (png_chunk_next(bytes, size, &offset, &chunk)) {
        if (png_chunk_is(&chunk, "IEND")) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "%s: this PNG carries no chain; those that filterscope saves do", name);
        }
        size_t start = text_offset(&chunk);
        if (start == 0) {
            continue;
        }
        if (!png_chunk_is_intact(&chunk)) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "%s: the chain in this PNG is corrupt", name);
        }
        *json = calloc(chunk.size - start + 1, 1);
        if (!*json) {
            return fsc_fail(error, FSC_ERROR_MEMORY, "%s: out of memory", name);
        }
        memcpy(*json, chunk.data + start, chunk.size - start);
        return FSC_OK;
    }
    return fsc_fail(error, FSC_ERROR_CONFIG, "%s: the PNG file is truncated, and has no chain",
                    name);
}
