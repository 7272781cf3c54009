/* The first page of a TIFF file, read a strip or a tile at a time. */
#include "io/decoders/colour.h"
#include "io/decoders/decoding.h"
#include "io/decoders/tiff/tiff_pages.h"
#include "io/decoders/tiff/tiff_samples.h"
#include "io/decoders/unsupported_formats.h"

#include <stdlib.h>
#include <string.h>

/* A tile may be larger than its picture, but not absurdly. */
enum { SPARE_BLOCK_BYTES = 64 << 20 };

/* A strip or a tile, of one plane if the file is planar. */
typedef struct block {
    uint8_t *bytes;
    tmsize_t size;
    tmsize_t stride;
    uint32_t width;
    uint32_t height;
    uint32_t left;
    uint32_t top;
    int plane;
} block;

static bool read_block(const decoding *job, TIFF *file, const tiff_layout *form, const block *part)
{
    uint32_t width = (uint32_t)job->result->frame.width - part->left;
    uint32_t height = (uint32_t)job->result->frame.height - part->top;
    width = width < part->width ? width : part->width;
    height = height < part->height ? height : part->height;
    uint16_t plane = (uint16_t)part->plane;
    tmsize_t size = TIFFIsTiled(file)
                        ? TIFFReadTile(file, part->bytes, part->left, part->top, 0, plane)
                        : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, part->top, plane),
                                               part->bytes, part->size);
    if (size < part->stride * height) {
        return false;
    }
    for (uint32_t y = 0; y < height; y++) {
        size_t start = (size_t)(part->top + y) * (size_t)job->result->frame.width + part->left;
        tiff_unpack_row(job, form, part->plane, part->bytes + part->stride * y, start, width);
    }
    return true;
}

static bool measure_blocks(const fsc_frame *frame, TIFF *file, block *part)
{
    if (TIFFIsTiled(file)) {
        *part = (block){.size = TIFFTileSize(file), .stride = TIFFTileRowSize(file)};
        TIFFGetField(file, TIFFTAG_TILEWIDTH, &part->width);
        TIFFGetField(file, TIFFTAG_TILELENGTH, &part->height);
    } else {
        *part = (block){.size = TIFFStripSize(file), .stride = TIFFScanlineSize(file)};
        part->width = (uint32_t)frame->width;
        TIFFGetFieldDefaulted(file, TIFFTAG_ROWSPERSTRIP, &part->height);
    }
    /* The largest pixel that is allowed for has sixteen samples of eight bytes. */
    int64_t most = (int64_t)frame->width * frame->height * 128 + SPARE_BLOCK_BYTES;
    return part->width > 0 && part->height > 0 && part->size > 0 && part->size <= most;
}

static bool read_samples(const decoding *job, TIFF *file, const tiff_layout *form)
{
    const fsc_frame *frame = &job->result->frame;
    block part;
    if (!measure_blocks(frame, file, &part)) {
        return false;
    }
    part.bytes = calloc(1, (size_t)part.size);
    bool good = part.bytes != NULL;
    for (; good && part.plane < (form->planar ? tiff_used_samples(form) : 1); part.plane++) {
        for (int64_t top = 0; good && top < frame->height; top += part.height) {
            for (int64_t left = 0; good && left < frame->width; left += part.width) {
                part.left = (uint32_t)left;
                part.top = (uint32_t)top;
                good = read_block(job, file, form, &part);
            }
        }
    }
    free(part.bytes);
    return good;
}

static bool read_through_libtiff(const decoding *job, TIFF *file)
{
    const fsc_frame *frame = &job->result->frame;
    uint32_t *packed = frame->pixels;
    block part;
    /* Asking for the file's own orientation leaves the rows as they are stored. */
    if (!measure_blocks(frame, file, &part) ||
        !TIFFReadRGBAImageOriented(file, (uint32_t)frame->width, (uint32_t)frame->height, packed,
                                   job->orientation, 1)) {
        return false;
    }
    for (size_t index = 0; index < (size_t)frame->width * (size_t)frame->height; index++) {
        uint32_t value = packed[index];
        uint8_t pixel[4] = {TIFFGetR(value), TIFFGetG(value), TIFFGetB(value), TIFFGetA(value)};
        memcpy(packed + index, pixel, sizeof pixel);
    }
    return true;
}

static void divide_by_alpha(const fsc_frame *frame)
{
    uint8_t *pixel = frame->pixels;
    for (size_t left = (size_t)frame->width * (size_t)frame->height; left > 0; left--, pixel += 4) {
        for (int channel = 0; channel < 3 && pixel[3] > 0 && pixel[3] < 255; channel++) {
            pixel[channel] =
                pixel[channel] < pixel[3] ? decoding_round(pixel[channel], pixel[3]) : 255;
        }
    }
}

static fsc_status report_failure(const decoding *job, const tiff_stream *stream)
{
    if (stream->past_end) {
        return decoding_truncated(job);
    }
    return decoding_corrupt(job,
                            stream->first_error[0] ? stream->first_error : "its layout is wrong");
}

static fsc_status read_header(decoding *job, TIFF *file, tiff_layout *form)
{
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
    fsc_status status = decoding_start(job, width, height);
    if (status != FSC_OK) {
        return status;
    }
    if (!TIFFIsCODECConfigured(tiff_short_field(file, TIFFTAG_COMPRESSION))) {
        return decoding_unsupported(job, "with this compression,");
    }
    uint32_t profile_size = 0;
    void *profile = NULL;
    if (TIFFGetField(file, TIFFTAG_ICCPROFILE, &profile_size, &profile)) {
        buffer_append(&job->profile, profile, profile_size);
    }
    uint16_t orientation = 0;
    if (TIFFGetField(file, TIFFTAG_ORIENTATION, &orientation)) {
        job->orientation = orientation;
    }
    status = tiff_layout_read(job, file, form);
    if (tiff_is_lab(form) || tiff_is_logarithmic(form)) {
        job->profile.size = 0; /* these are converted to sRGB as they are read */
    }
    char reason[1024];
    if (status == FSC_OK && form->colours == 0 && !TIFFRGBAImageOK(file, reason)) {
        return decoding_unsupported(job, "in this colour space,");
    }
    return status;
}

static fsc_status read_pixels(decoding *job, TIFF *file, tiff_stream *stream,
                              const tiff_layout *form)
{
    fsc_frame *frame = &job->result->frame;
    stream->first_error[0] = '\0'; /* any so far was about a tag, and cost no pixel */
    bool good = form->colours ? read_samples(job, file, form) : read_through_libtiff(job, file);
    if (!good || stream->past_end || stream->first_error[0]) {
        return report_failure(job, stream);
    }
    if (form->lab && !colour_convert_lab(form->lab, frame)) {
        return decoding_out_of_memory(job);
    }
    if (form->premultiplied || form->colours == 0) {
        divide_by_alpha(frame);
    }
    return FSC_OK;
}

static fsc_status read_page(decoding *job, TIFF *file, tiff_stream *stream)
{
    const fsc_frame *frame = &job->result->frame;
    tiff_layout form = {0};
    fsc_status status = read_header(job, file, &form);
    if (status != FSC_OK) {
        return status != FSC_ERROR_LIMIT && stream->past_end ? report_failure(job, stream) : status;
    }
    if (tiff_is_lab(&form)) {
        form.lab = calloc((size_t)frame->width * (size_t)frame->height, 3 * sizeof *form.lab);
    }
    status = tiff_is_lab(&form) && !form.lab ? decoding_out_of_memory(job)
                                             : read_pixels(job, file, stream, &form);
    free(form.lab);
    return status;
}

/* The search opens the file by itself, so that damage in a later page is not held against the
 * first. */
static fsc_status find_pages(decoding *job, tiff_pages *pages)
{
    tiff_stream stream = {.bytes = job->bytes, .size = job->size};
    TIFF *file = tiff_stream_open(&stream, "rm");
    bool found = file && tiff_pages_find(file, pages);
    tiff_stream_close(file);
    job->end = (size_t)stream.furthest;
    if (!found && unsupported_format_is_dicom(job->bytes, job->size)) {
        return unsupported_format_refuse("DICOM", job->error);
    }
    return found ? FSC_OK : report_failure(job, &stream);
}

fsc_status tiff_decode(decoding *job)
{
    tiff_pages pages = {0};
    fsc_status status = find_pages(job, &pages);
    if (status != FSC_OK) {
        return status;
    }
    job->more_frames = pages.several;
    job->orientation = pages.orientation;
    tiff_stream stream = {.bytes = job->bytes, .size = job->size};
    TIFF *file = tiff_stream_open(&stream, "rm");
    bool ready = file && (TIFFCurrentDirOffset(file) == pages.first ||
                          TIFFSetSubDirectory(file, pages.first));
    status = ready ? read_page(job, file, &stream) : report_failure(job, &stream);
    tiff_stream_close(file);
    job->end = stream.furthest > job->end ? (size_t)stream.furthest : job->end;
    return status;
}
