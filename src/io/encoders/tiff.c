/* LZW with a predictor: lossless, and read by every program that reads TIFF. */
#include "io/common/tiff_stream.h"
#include "io/encoders/encoding.h"

#include <stdlib.h>

enum { STRIP_BYTES = 1 << 18 };

static bool write_page(const encoding *job, TIFF *file, uint8_t *packed)
{
    const fsc_frame *frame = job->frame;
    int channels = frame->opaque ? 3 : 4;
    const int fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, frame->width},
        {TIFFTAG_IMAGELENGTH, frame->height},
        {TIFFTAG_BITSPERSAMPLE, 8},
        {TIFFTAG_SAMPLESPERPIXEL, channels},
        {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_COMPRESSION, COMPRESSION_LZW},
        {TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL},
        {TIFFTAG_ROWSPERSTRIP, STRIP_BYTES / (frame->width * channels)},
    };
    uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
    bool good = true;
    for (size_t index = 0; good && index < sizeof fields / sizeof *fields; index++) {
        good = TIFFSetField(file, (uint32_t)fields[index][0], fields[index][1]);
    }
    good = good && (frame->opaque || TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &alpha));
    for (int y = 0; good && y < frame->height; y++) {
        encoding_pack_row(job, y, channels, packed);
        good = TIFFWriteScanline(file, packed, (uint32_t)y, 0) == 1;
    }
    return good && TIFFFlush(file);
}

fsc_status tiff_encode(encoding *job)
{
    uint8_t *packed = malloc((size_t)job->frame->width * 4);
    if (!packed) {
        return encoding_out_of_memory(job);
    }
    tiff_stream stream = {.written = job->file};
    TIFF *file = tiff_stream_open(&stream, "w");
    bool written = file && write_page(job, file, packed);
    tiff_stream_close(file);
    free(packed);
    return written ? FSC_OK : fsc_fail(job->error, FSC_ERROR_IO, "libtiff: %s", stream.first_error);
}
