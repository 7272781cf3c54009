/* Writing FITS through CFITSIO. The first page is the primary unit, and each other an extension. */
#include "io/common/pixels.h"
#include "io/modules/fits.h"

#include <fitsio.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* By fsc_sample. CFITSIO stores unsigned 16-bit numbers as signed ones, with a BZERO. */
static const struct {
    int bitpix;
    int code;
    double zero;
} kinds[] = {{BYTE_IMG, TBYTE, 0}, {USHORT_IMG, TUSHORT, 32768}, {FLOAT_IMG, TFLOAT, 0}};

static void write_header(const encoding *job, fitsfile *file, int channels, int *status)
{
    const fsc_frame *frame = job->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    long axes[] = {frame->width, frame->height, channels};
    fits_create_img(file, kinds[sample].bitpix, channels > 1 ? 3 : 2, axes, status);
    if (channels > 1) {
        fits_write_key_str(file, FITS_COLOUR_KEYWORD, fits_colour_name(channels), NULL, status);
    }
    float blank = job->options.units.no_data;
    if (job->options.units.has_no_data && sample != FSC_SAMPLE_F32 && blank == rintf(blank) &&
        blank >= 0 && blank <= fsc_format_range(frame->format, NULL).white) {
        fits_write_key_lng(file, "BLANK", (LONGLONG)(blank - kinds[sample].zero), NULL, status);
    }
}

static void write_planes(const encoding *job, fitsfile *file, int channels, int *status)
{
    const fsc_frame *frame = job->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    size_t size = pixels_sample_bytes(sample);
    size_t step = fsc_format_pixel_bytes(frame->format);
    uint8_t *row = malloc((size_t)frame->width * size);
    if (!row) {
        *status = MEMORY_ALLOCATION;
        return;
    }
    LONGLONG next = 1;
    for (int channel = 0; channel < channels; channel++) {
        for (int y = 0; y < frame->height && *status == 0; y++, next += frame->width) {
            const uint8_t *samples =
                encoding_row(job, fits_picture_row(frame, y, job->options.as_stored)) +
                (step > size ? (size_t)channel * size : 0);
            for (size_t x = 0; x < (size_t)frame->width; x++) {
                memcpy(row + x * size, samples + x * step, size);
            }
            fits_write_img(file, kinds[sample].code, next, frame->width, row, status);
        }
    }
    free(row);
}

/* Each page is made as a file of its own in memory, from which its unit is taken. */
fsc_status fits_encode(encoding *job)
{
    int channels = encoding_channels(job);
    size_t growth = encoding_row_bytes(job, channels) * (size_t)job->frame->height / 2 + (1 << 14);
    void *bytes = NULL;
    size_t capacity = 0;
    fitsfile *file = NULL;
    int status = 0;
    LONGLONG start = 0;
    LONGLONG end = 0;
    if (fits_create_memfile(&file, &bytes, &capacity, growth, realloc, &status) == 0) {
        if (job->page > 1) {
            fits_create_img(file, BYTE_IMG, 0, NULL, &status);
        }
        write_header(job, file, channels, &status);
        write_planes(job, file, channels, &status);
        fits_get_hduaddrll(file, &start, NULL, &end, &status);
        fits_close_file(file, &status);
    }
    char cause[FLEN_STATUS];
    fits_get_errstatus(status, cause);
    fsc_status outcome = status == 0
                             ? encoding_write(job, &(buffer){.bytes = (uint8_t *)bytes + start,
                                                             .size = (size_t)(end - start)})
                             : fsc_fail(job->error, FSC_ERROR_IO, "CFITSIO failed: %s", cause);
    free(bytes);
    return outcome;
}
