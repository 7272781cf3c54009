/* A PNG's image data in a build without ISA-L. stb_image_write compresses it all at once. */
#include "io/common/png_chunk.h"
#include "io/common/stb.h"
#include "io/encoders/png_filter.h"

#include <stdlib.h>

fsc_status png_file_encode_pixels(encoding *job)
{
    size_t size = png_filtered_row_bytes(job) * (size_t)job->frame->height;
    if (size > STB_MOST_COMPRESSED_BYTES) {
        return fsc_fail(job->error, FSC_ERROR_LIMIT,
                        "a build without ISA-L writes PNGs of at most %d MiB of pixels",
                        STB_MOST_COMPRESSED_BYTES >> 20);
    }
    uint8_t *filtered = malloc(size);
    uint8_t *compressed = filtered && png_filter_rows(job, 0, job->frame->height, filtered)
                              ? stb_compress(filtered, size, &size)
                              : NULL;
    free(filtered);
    if (!compressed) {
        return encoding_out_of_memory(job);
    }
    png_chunk_write(job->file, "IDAT", compressed, size);
    free(compressed);
    return FSC_OK;
}
