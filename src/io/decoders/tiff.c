/* libtiff's own conversion to RGBA multiplies colour by alpha, truncates 16-bit grey and refuses
 * floats. So samples are unpacked here, and it is left only YCbCr, Lab and other rare spaces. */
#include "io/decoders/decoding.h"
#include "io/decoders/exif.h"
#include "io/tiff_stream.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A tile may be larger than its picture, but not absurdly. */
enum { SPARE_BLOCK_BYTES = 64 << 20, NO_ALPHA = -1 };

typedef struct layout {
    uint16_t photometric;
    uint16_t bits;
    uint16_t number_format;
    uint16_t samples; /* in a pixel */
    int colours;      /* how many of them are colour; 0 leaves the file to libtiff */
    int alpha;        /* which of them is alpha */
    bool premultiplied;
    bool planar;
    uint16_t *palette[3];
    uint32_t palette_maximum;
} layout;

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

static uint16_t short_field(TIFF *file, uint32_t tag)
{
    uint16_t value = 0;
    TIFFGetFieldDefaulted(file, tag, &value);
    return value;
}

static int count_colours(TIFF *file, uint16_t photometric)
{
    switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_PALETTE:
        return 1;
    case PHOTOMETRIC_RGB:
        return 3;
    case PHOTOMETRIC_SEPARATED:
        return short_field(file, TIFFTAG_INKSET) == INKSET_CMYK ? 4 : 0;
    default:
        return 0;
    }
}

static bool read_palette(TIFF *file, layout *form)
{
    if (form->bits > 16 || form->number_format != SAMPLEFORMAT_UINT ||
        !TIFFGetField(file, TIFFTAG_COLORMAP, &form->palette[0], &form->palette[1],
                      &form->palette[2])) {
        return false;
    }
    /* Some programs write 8-bit values into the 16-bit table. */
    form->palette_maximum = UINT8_MAX;
    for (int index = 0; index < 3 << form->bits; index++) {
        if (form->palette[index % 3][index / 3] > UINT8_MAX) {
            form->palette_maximum = UINT16_MAX;
        }
    }
    return true;
}

static int used_samples(const layout *form)
{
    return form->colours + (form->alpha != NO_ALPHA);
}

/* OpenCV writes RGBA with no tag to say so, which libtiff then reports as an unspecified sample. */
static void find_alpha(const decoding *job, TIFF *file, layout *form)
{
    uint16_t count = 0;
    uint16_t *kinds = NULL;
    TIFFGetFieldDefaulted(file, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    exif tags;
    bool untagged = form->samples == form->colours + 1 && exif_open(job->bytes, job->size, &tags) &&
                    !exif_has(&tags, tags.first_directory, TIFFTAG_EXTRASAMPLES);
    int kind = untagged ? EXTRASAMPLE_UNASSALPHA : count ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
    if (form->samples > form->colours && !job->cmyk && kind != EXTRASAMPLE_UNSPECIFIED) {
        form->alpha = form->colours;
        form->premultiplied = kind == EXTRASAMPLE_ASSOCALPHA;
    }
    if (form->colours > 0 && form->samples > used_samples(form)) {
        notes_add(&job->result->notes, "only %d of its %d channels were read", used_samples(form),
                  form->samples);
    }
}

static fsc_status read_layout(decoding *job, TIFF *file, layout *form)
{
    *form = (layout){.photometric = PHOTOMETRIC_MINISBLACK,
                     .bits = short_field(file, TIFFTAG_BITSPERSAMPLE),
                     .number_format = short_field(file, TIFFTAG_SAMPLEFORMAT),
                     .samples = short_field(file, TIFFTAG_SAMPLESPERPIXEL),
                     .alpha = NO_ALPHA,
                     .planar = short_field(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
    TIFFGetField(file, TIFFTAG_PHOTOMETRIC, &form->photometric);
    form->colours = count_colours(file, form->photometric);
    job->cmyk = form->colours == 4;
    job->floating = form->number_format == SAMPLEFORMAT_IEEEFP;
    job->deep_bits = form->bits;
    bool known = job->floating ? form->bits == 16 || form->bits == 32 || form->bits == 64
                               : (form->bits >= 1 && form->bits <= 16) || form->bits == 32;
    if (!known || form->number_format > SAMPLEFORMAT_VOID) {
        return decoding_unsupported(job, "with samples of this type,");
    }
    if (form->samples < form->colours ||
        (form->photometric == PHOTOMETRIC_PALETTE && !read_palette(file, form))) {
        return decoding_damaged(job, "its samples do not suit its colour space");
    }
    find_alpha(job, file, form);
    return FSC_OK;
}

static double half_to_real(uint32_t half)
{
    int exponent = (int)(half >> 10 & 31);
    double fraction = half & 1023;
    double size = exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24);
    return half & 0x8000 ? -size : size;
}

/* libtiff has put whole-byte samples in this machine's order; others are packed from the top. */
static uint32_t whole_sample(const uint8_t *row, size_t index, int bits)
{
    switch (bits) {
    case 8:
        return row[index];
    case 16:
        return ((const uint16_t *)row)[index];
    case 32:
        return ((const uint32_t *)row)[index];
    default:
        break;
    }
    uint32_t value = 0;
    for (size_t bit = index * (size_t)bits; bit < (index + 1) * (size_t)bits; bit++) {
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    }
    return value;
}

static uint8_t rounded_sample(const layout *form, const uint8_t *row, size_t index)
{
    if (form->number_format == SAMPLEFORMAT_IEEEFP) {
        return decoding_round_real(form->bits == 64   ? ((const double *)row)[index]
                                   : form->bits == 32 ? ((const float *)row)[index]
                                                      : half_to_real(whole_sample(row, index, 16)));
    }
    uint32_t sign = form->number_format == SAMPLEFORMAT_INT ? 1U << (form->bits - 1) : 0;
    uint32_t value = whole_sample(row, index, form->bits) ^ sign;
    if (form->bits == 8) {
        return (uint8_t)value;
    }
    return form->bits == 16 ? decoding_round(value, UINT16_MAX)
                            : decoding_round(value, UINT32_MAX >> (32 - form->bits));
}

/* Takes one sample of each pixel in a row: the one at `first`, and every `step`th after it. */
static void unpack_channel(const layout *form, int channel, const uint8_t *row, size_t first,
                           size_t step, uint8_t *pixel, uint32_t width)
{
    if (form->bits == 8 && form->colours > 1 && form->number_format == SAMPLEFORMAT_UINT) {
        for (size_t x = 0; x < width; x++) {
            pixel[4 * x + (size_t)channel] = row[first + x * step];
        }
        return;
    }
    uint8_t inversion = form->photometric == PHOTOMETRIC_MINISWHITE ? 0xFF : 0;
    for (size_t index = first; index < first + width * step; index += step, pixel += 4) {
        if (channel == form->alpha) {
            pixel[3] = rounded_sample(form, row, index);
        } else if (form->colours > 1) {
            pixel[channel] = rounded_sample(form, row, index);
        } else if (!form->palette[0]) {
            memset(pixel, rounded_sample(form, row, index) ^ inversion, 3);
        } else {
            uint32_t entry = whole_sample(row, index, form->bits);
            for (int part = 0; part < 3; part++) {
                pixel[part] = decoding_round(form->palette[part][entry], form->palette_maximum);
            }
        }
    }
}

static bool read_block(const decoding *job, TIFF *file, const layout *form, const block *part)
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
        const uint8_t *row = part->bytes + part->stride * y;
        uint8_t *pixels = decoding_row(job, (int)(part->top + y)) + (size_t)part->left * 4;
        if (part->plane == 0) {
            memset(pixels, 0xFF, (size_t)width * 4);
        }
        if (form->planar) {
            unpack_channel(form, part->plane, row, 0, 1, pixels, width);
        }
        for (int channel = 0; !form->planar && channel < used_samples(form); channel++) {
            unpack_channel(form, channel, row, (size_t)channel, form->samples, pixels, width);
        }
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
    /* Sixteen samples of eight bytes. */
    int64_t most = (int64_t)frame->width * frame->height * 128 + SPARE_BLOCK_BYTES;
    return part->width > 0 && part->height > 0 && part->size > 0 && part->size <= most;
}

static bool read_samples(const decoding *job, TIFF *file, const layout *form)
{
    const fsc_frame *frame = &job->result->frame;
    block part;
    if (!measure_blocks(frame, file, &part)) {
        return false;
    }
    part.bytes = calloc(1, (size_t)part.size);
    bool good = part.bytes != NULL;
    for (; good && part.plane < (form->planar ? used_samples(form) : 1); part.plane++) {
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

static fsc_status blame(const decoding *job, const tiff_stream *stream)
{
    if (stream->ran_out) {
        return decoding_cut_short(job);
    }
    return decoding_damaged(job, stream->complaint[0] ? stream->complaint : "its layout is wrong");
}

static fsc_status read_header(decoding *job, TIFF *file, layout *form)
{
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
    fsc_status status = decoding_start(job, width, height);
    if (status != FSC_OK) {
        return status;
    }
    if (!TIFFIsCODECConfigured(short_field(file, TIFFTAG_COMPRESSION))) {
        return decoding_unsupported(job, "with this compression,");
    }
    uint32_t profile_size = 0;
    void *profile = NULL;
    if (TIFFGetField(file, TIFFTAG_ICCPROFILE, &profile_size, &profile)) {
        buffer_append(&job->profile, profile, profile_size);
    }
    job->orientation = short_field(file, TIFFTAG_ORIENTATION);
    job->more_frames = !TIFFLastDirectory(file);
    status = read_layout(job, file, form);
    char reason[1024];
    if (status == FSC_OK && form->colours == 0 && !TIFFRGBAImageOK(file, reason)) {
        return decoding_unsupported(job, "in this colour space,");
    }
    return status;
}

static fsc_status read_first_page(decoding *job, TIFF *file, tiff_stream *stream)
{
    layout form = {0};
    fsc_status status = read_header(job, file, &form);
    if (status != FSC_OK) {
        return status != FSC_ERROR_LIMIT && stream->ran_out ? blame(job, stream) : status;
    }
    stream->complaint[0] = '\0'; /* so far it was about tags that libtiff could do without */
    bool good = form.colours ? read_samples(job, file, &form) : read_through_libtiff(job, file);
    if (!good || stream->ran_out || stream->complaint[0]) {
        return blame(job, stream);
    }
    if (form.premultiplied || form.colours == 0) {
        divide_by_alpha(&job->result->frame);
    }
    return FSC_OK;
}

fsc_status tiff_decode(decoding *job)
{
    tiff_stream stream = {.bytes = job->bytes, .size = job->size};
    TIFF *file = tiff_stream_open(&stream, "rm");
    fsc_status status = file ? read_first_page(job, file, &stream) : blame(job, &stream);
    tiff_stream_close(file);
    return status;
}
