/* Every kind is lossless. RGB and RGBA of 8 bits get LZW, which every program reads, and bilevel
 * pages get Group 4. Data gets Deflate, which Python's readers take with no further package. */
#include "io/common/pixels.h"
#include "io/encoders/encoding.h"
#include "io/files/tiff_stream.h"
#include "platform/c_locale.h"

#include <stdio.h>
#include <stdlib.h>

enum { STRIP_BYTES = 1 << 18, FASTEST_DEFLATE = 1 };

typedef struct tiff_writer {
    tiff_stream stream;
    TIFF *file;
    buffer held; /* the whole file, if its output cannot seek */
} tiff_writer;

static bool is_bilevel(const encoding *job)
{
    return job->options.depth == SAVE_DEPTH_BILEVEL;
}

static size_t row_bytes(const encoding *job)
{
    return is_bilevel(job) ? encoding_bit_row_bytes(job)
                           : encoding_row_bytes(job, encoding_channels(job));
}

/* Programs that take a bilevel page's coded data as it is, as for a PDF, need it in one strip. */
static int strip_rows(const encoding *job)
{
    if (is_bilevel(job)) {
        return job->frame->height;
    }
    return row_bytes(job) < STRIP_BYTES ? (int)(STRIP_BYTES / row_bytes(job)) : 1;
}

static bool set_layout(const encoding *job, TIFF *file)
{
    const fsc_frame *frame = job->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    int channels = encoding_channels(job);
    int compression = is_bilevel(job)                             ? COMPRESSION_CCITTFAX4
                      : job->options.depth == SAVE_DEPTH_RELEASED ? COMPRESSION_LZW
                                                                  : COMPRESSION_ADOBE_DEFLATE;
    const struct {
        bool wanted;
        uint32_t tag;
        int value;
    } fields[] = {
        {true, TIFFTAG_IMAGEWIDTH, frame->width},
        {true, TIFFTAG_IMAGELENGTH, frame->height},
        {true, TIFFTAG_BITSPERSAMPLE, is_bilevel(job) ? 1 : 8 * (int)pixels_sample_bytes(sample)},
        {true, TIFFTAG_SAMPLESPERPIXEL, channels},
        {sample == FSC_SAMPLE_F32, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
        {true, TIFFTAG_PHOTOMETRIC,
         is_bilevel(job) ? PHOTOMETRIC_MINISWHITE
         : channels == 1 ? PHOTOMETRIC_MINISBLACK
                         : PHOTOMETRIC_RGB},
        {true, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {true, TIFFTAG_COMPRESSION, compression},
        {compression == COMPRESSION_ADOBE_DEFLATE, TIFFTAG_ZIPQUALITY, FASTEST_DEFLATE},
        {!is_bilevel(job) && sample != FSC_SAMPLE_F32, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL},
        {true, TIFFTAG_ROWSPERSTRIP, strip_rows(job)},
    };
    bool good = true;
    for (size_t index = 0; good && index < sizeof fields / sizeof *fields; index++) {
        good = !fields[index].wanted || TIFFSetField(file, fields[index].tag, fields[index].value);
    }
    uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
    return good && (channels != 4 || TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &alpha));
}

static bool set_resolution(TIFF *file, image_resolution resolution)
{
    return resolution.x <= 0 || (TIFFSetField(file, TIFFTAG_XRESOLUTION, resolution.x) &&
                                 TIFFSetField(file, TIFFTAG_YRESOLUTION, resolution.y) &&
                                 TIFFSetField(file, TIFFTAG_RESOLUTIONUNIT,
                                              resolution.absolute ? RESUNIT_INCH : RESUNIT_NONE));
}

static bool set_range(const encoding *job, TIFF *file)
{
    fsc_range range = fsc_format_range(job->frame->format, &job->options.units);
    if (range.black == 0 && range.white == fsc_format_range(job->frame->format, NULL).white) {
        return true;
    }
    return TIFFSetField(file, TIFFTAG_SOFTWARE, TIFF_OWN_SOFTWARE) &&
           TIFFSetField(file, TIFFTAG_SMINSAMPLEVALUE, (double)range.black) &&
           TIFFSetField(file, TIFFTAG_SMAXSAMPLEVALUE, (double)range.white);
}

static bool set_no_data(TIFF *file, const fsc_units *units)
{
    static char name[] = "GDALNoDataValue";
    static const TIFFFieldInfo field = {TIFF_NO_DATA_TAG, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_ASCII,
                                        FIELD_CUSTOM,     true,          false,         name};
    if (!units->has_no_data) {
        return true;
    }
    char text[32];
    os_locale *previous = os_locale_use_c();
    snprintf(text, sizeof text, "%.17g", (double)units->no_data);
    os_locale_restore(previous);
    return (TIFFFindField(file, TIFF_NO_DATA_TAG, TIFF_ANY) ||
            TIFFMergeFieldInfo(file, &field, 1) == 0) &&
           TIFFSetField(file, TIFF_NO_DATA_TAG, text);
}

static bool write_strips(const encoding *job, TIFF *file, uint8_t *strip)
{
    int height = job->frame->height;
    int rows = strip_rows(job);
    bool good = true;
    for (int top = 0, number = 0; good && top < height; top += rows, number++) {
        uint8_t *row = strip;
        for (int y = top; y < top + rows && y < height; y++, row += row_bytes(job)) {
            if (is_bilevel(job)) {
                encoding_pack_bits(job, y, false, row);
            } else {
                encoding_pack_row(job, y, encoding_channels(job), row);
            }
        }
        good = TIFFWriteEncodedStrip(file, (uint32_t)number, strip, row - strip) >= 0;
    }
    return good;
}

static bool write_page(const encoding *job, TIFF *file, uint8_t *strip)
{
    bool has_units = job->options.depth == SAVE_DEPTH_FRAME;
    return set_layout(job, file) && set_resolution(file, job->options.resolution) &&
           (!has_units || (set_range(job, file) && set_no_data(file, &job->options.units))) &&
           write_strips(job, file, strip) && TIFFWriteDirectory(file);
}

/* The choice comes before the pages are seen, so it takes them to be like the first, and to grow by
 * as much as their compression can. */
static bool needs_big_tiff(const encoding *job)
{
    const double directory_bytes = 1024;
    double growth = job->options.depth == SAVE_DEPTH_FRAME ? 1.01 : 1.5;
    double page_bytes = (double)row_bytes(job) * job->frame->height * growth + directory_bytes;
    return page_bytes * job->page_count > UINT32_MAX;
}

static void open_file(const encoding *job, tiff_writer *writer)
{
    if (job->output && os_output_can_seek(job->output)) {
        writer->stream.output = job->output;
    } else {
        writer->stream.written = &writer->held;
    }
    writer->file = tiff_stream_open(&writer->stream, needs_big_tiff(job) ? "w8" : "w");
}

static fsc_status report_failure(encoding *job, const tiff_writer *writer)
{
    const char *cause = writer->stream.output_error.message;
    job->write_failed = cause[0] != '\0';
    if (job->write_failed) {
        return fsc_fail(job->error, FSC_ERROR_IO, "%s", cause);
    }
    return writer->held.failed
               ? encoding_out_of_memory(job)
               : fsc_fail(job->error, FSC_ERROR_IO, "libtiff: %s", writer->stream.first_error);
}

fsc_status tiff_encode(encoding *job)
{
    tiff_writer *writer = job->state = job->state ? job->state : calloc(1, sizeof *writer);
    uint8_t *strip = malloc(row_bytes(job) * (size_t)strip_rows(job));
    if (!writer || !strip) {
        free(strip);
        return encoding_out_of_memory(job);
    }
    if (job->page == 1) {
        open_file(job, writer);
    }
    tiff_stream_listen(&writer->stream);
    bool written = writer->file && write_page(job, writer->file, strip);
    tiff_stream_listen(NULL);
    free(strip);
    if (!written) {
        return report_failure(job, writer);
    }
    return job->page == job->page_count && writer->stream.written
               ? encoding_write(job, &writer->held)
               : FSC_OK;
}

void tiff_encode_close(void *state)
{
    tiff_writer *writer = state;
    tiff_stream_close(writer->file);
    buffer_destroy(&writer->held);
    free(writer);
}
