#include "io/encoders/encoding.h"

#include <stb_image_write.h>
#include <stdlib.h>

static void keep(void *file, void *bytes, int count)
{
    buffer_append(file, bytes, (size_t)count);
}

fsc_status jpeg_file_encode(encoding *job)
{
    size_t row_size = (size_t)job->frame->width * 3;
    uint8_t *packed = malloc(row_size * (size_t)job->frame->height);
    if (!packed) {
        return encoding_out_of_memory(job);
    }
    for (int y = 0; y < job->frame->height; y++) {
        encoding_pack_row(job, y, 3, packed + row_size * (size_t)y);
    }
    int quality = job->options.quality ? job->options.quality : SAVE_JPEG_QUALITY;
    bool written = stbi_write_jpg_to_func(keep, job->file, job->frame->width, job->frame->height, 3,
                                          packed, quality);
    free(packed);
    return written ? FSC_OK : fsc_fail(job->error, FSC_ERROR_IO, "the JPEG encoder failed");
}
