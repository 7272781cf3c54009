#include "io/decoders/tiff/tiff_samples.h"

#include "io/decoders/exif.h"

#include <math.h>
#include <string.h>

static int count_colours(TIFF *file, uint16_t photometric)
{
    switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_PALETTE:
    case PHOTOMETRIC_LOGL:
        return 1;
    case PHOTOMETRIC_RGB:
    case PHOTOMETRIC_LOGLUV:
        return 3;
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
        return tiff_short_field(file, TIFFTAG_SAMPLESPERPIXEL) >= 3 ? 3 : 1;
    case PHOTOMETRIC_SEPARATED:
        return tiff_short_field(file, TIFFTAG_INKSET) == INKSET_CMYK ? 4 : 0;
    default:
        return 0;
    }
}

static bool read_palette(TIFF *file, tiff_layout *form)
{
    if (form->bits > 16 || form->number_format != SAMPLEFORMAT_UINT ||
        !TIFFGetField(file, TIFFTAG_COLORMAP, &form->palette[0], &form->palette[1],
                      &form->palette[2])) {
        return false;
    }
    /* Programs put an 8-bit value v into the 16-bit table as v, as v * 256, or as v * 257. */
    bool bytes = true;
    bool high_bytes = true;
    for (int index = 0; index < 3 << form->bits; index++) {
        uint16_t value = form->palette[index % 3][index / 3];
        bytes &= value <= UINT8_MAX;
        high_bytes &= value % 256 == 0 || value == UINT16_MAX;
    }
    form->palette_maximum = bytes ? UINT8_MAX : high_bytes ? UINT8_MAX * 256 : UINT16_MAX;
    return true;
}

/* OpenCV writes RGBA with no tag to say so, which libtiff then reports as an unspecified sample. */
static void find_alpha(const decoding *job, TIFF *file, tiff_layout *form)
{
    uint16_t count = 0;
    uint16_t *kinds = NULL;
    TIFFGetFieldDefaulted(file, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    exif tags;
    bool untagged = form->samples == form->colours + 1 && exif_open(job->bytes, job->size, &tags) &&
                    !exif_has(&tags, (uint32_t)TIFFCurrentDirOffset(file), TIFFTAG_EXTRASAMPLES);
    int kind = untagged ? EXTRASAMPLE_UNASSALPHA : count ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
    if (form->samples > form->colours && !job->cmyk && kind != EXTRASAMPLE_UNSPECIFIED) {
        form->alpha = form->colours;
        form->premultiplied = kind == EXTRASAMPLE_ASSOCALPHA;
    }
    if (form->colours > 0 && form->samples > tiff_used_samples(form)) {
        notes_add(&job->result->notes, "only %d of its %d channels were read",
                  tiff_used_samples(form), form->samples);
    }
}

fsc_status tiff_layout_read(decoding *job, TIFF *file, tiff_layout *form)
{
    *form = (tiff_layout){.photometric = PHOTOMETRIC_MINISBLACK, .alpha = TIFF_NO_ALPHA};
    TIFFGetField(file, TIFFTAG_PHOTOMETRIC, &form->photometric);
    form->samples = tiff_short_field(file, TIFFTAG_SAMPLESPERPIXEL);
    form->planar = tiff_short_field(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    /* This makes libtiff decode to 32-bit floats, and report the samples as such. */
    if (tiff_is_logarithmic(form) &&
        ((form->planar && form->samples > 1) ||
         !TIFFSetField(file, TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_FLOAT))) {
        return decoding_unsupported(job, "in this colour space,");
    }
    if (tiff_is_lab(form) && !IO_WITH_LCMS) {
        return decoding_unsupported(job, "in a build without lcms2, Lab");
    }
    form->bits = tiff_short_field(file, TIFFTAG_BITSPERSAMPLE);
    form->number_format = tiff_short_field(file, TIFFTAG_SAMPLEFORMAT);
    form->colours = count_colours(file, form->photometric);
    job->cmyk = form->colours == 4;
    job->floating = form->number_format == SAMPLEFORMAT_IEEEFP;
    job->deep_bits = form->bits;
    bool known = job->floating ? form->bits == 16 || form->bits == 32 || form->bits == 64
                               : (form->bits >= 1 && form->bits <= 16) || form->bits == 32;
    known &= !tiff_is_lab(form) || (!job->floating && (form->bits == 8 || form->bits == 16));
    if (!known || form->number_format > SAMPLEFORMAT_VOID) {
        return decoding_unsupported(job, "with samples of this type,");
    }
    if (form->samples < form->colours ||
        (form->photometric == PHOTOMETRIC_PALETTE && !read_palette(file, form))) {
        return decoding_corrupt(job, "its samples do not suit its colour space");
    }
    form->maximum = form->bits < 32 ? (1U << form->bits) - 1 : UINT32_MAX;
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

static uint8_t rounded_sample(const tiff_layout *form, const uint8_t *row, size_t index)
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
                            : decoding_round(value, form->maximum);
}

/* Takes one sample of each pixel in a row: the one at `first`, and every `step`th after it. */
static void unpack_channel(const tiff_layout *form, int channel, const uint8_t *row, size_t first,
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
                uint32_t value = form->palette[part][entry];
                uint32_t white = form->palette_maximum;
                pixel[part] = decoding_round(value < white ? value : white, white);
            }
        }
    }
}

/* ICC's encoding has L* from 0 to 65535, and a* and b* as 257 * (value + 128). */
static uint16_t lab_sample(const tiff_layout *form, int channel, uint32_t value)
{
    bool cie = form->photometric == PHOTOMETRIC_CIELAB;
    uint32_t sign = form->bits == 8 ? 0x80 : 0x8000;
    value ^= cie && channel > 0 ? sign : 0; /* signed, in CIELab */
    if (form->bits == 8) {
        return (uint16_t)(value * 257);
    }
    value = cie && channel == 0 ? value : (value * 257 + 128) / 256;
    return (uint16_t)(value < UINT16_MAX ? value : UINT16_MAX);
}

/* As unpack_channel, into three samples a pixel. A file of L* alone gets a neutral a* and b*. */
static void unpack_lab(const tiff_layout *form, int channel, const uint8_t *row, size_t first,
                       size_t step, uint16_t *lab, uint32_t width)
{
    for (size_t x = 0; x < width; x++, lab += 3) {
        lab[channel] = lab_sample(form, channel, whole_sample(row, first + x * step, form->bits));
        if (form->colours == 1) {
            lab[1] = lab[2] = 128 * 257;
        }
    }
}

/* LogLuv decodes to CIE XYZ, and LogL to Y alone. Both are linear light. */
static void unpack_light(const tiff_layout *form, const float *light, uint8_t *pixel,
                         uint32_t width)
{
    static const double srgb_from_xyz[3][3] = {
        {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570}};
    for (size_t x = 0; x < width; x++, light += form->samples, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            const double *weights = srgb_from_xyz[channel];
            pixel[channel] = decoding_encode_light(
                form->colours == 1
                    ? light[0]
                    : weights[0] * light[0] + weights[1] * light[1] + weights[2] * light[2]);
        }
    }
}

void tiff_unpack_row(const decoding *job, const tiff_layout *form, int plane, const uint8_t *row,
                     size_t start, uint32_t width)
{
    uint8_t *pixels = decoding_row(job, 0) + start * 4;
    if (plane == 0) {
        memset(pixels, 0xFF, (size_t)width * 4);
    }
    if (tiff_is_logarithmic(form)) {
        unpack_light(form, (const float *)row, pixels, width);
        return;
    }
    size_t step = form->planar ? 1 : form->samples;
    for (int index = 0; index < (form->planar ? 1 : tiff_used_samples(form)); index++) {
        int channel = plane + index;
        if (form->lab && channel != form->alpha) {
            unpack_lab(form, channel, row, (size_t)index, step, form->lab + start * 3, width);
        } else {
            unpack_channel(form, channel, row, (size_t)index, step, pixels, width);
        }
    }
}
