#include "io/decoders/tiff/tiff_layout.h"

#include "io/decoders/exif.h"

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
static void find_alpha(decoding *job, TIFF *file, tiff_layout *form)
{
    uint16_t count = 0;
    uint16_t *kinds = NULL;
    TIFFGetFieldDefaulted(file, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    exif tags;
    bool untagged = form->samples == form->colours + 1 && exif_open(job->source, &tags) &&
                    !exif_has(&tags, (uint32_t)TIFFCurrentDirOffset(file), TIFFTAG_EXTRASAMPLES);
    int kind = untagged ? EXTRASAMPLE_UNASSALPHA : count ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
    if (form->samples > form->colours && !job->cmyk && kind != EXTRASAMPLE_UNSPECIFIED) {
        form->alpha = form->colours;
        job->premultiplied = kind == EXTRASAMPLE_ASSOCALPHA;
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
    bool lab = form->photometric == PHOTOMETRIC_CIELAB || form->photometric == PHOTOMETRIC_ICCLAB;
    form->from_lab = lab && !job->options.as_stored;
    if (lab && !form->from_lab) {
        notes_add(&job->result->notes, "its channels are Lab, and --as-stored keeps them so");
    }
    if (form->from_lab && !IO_WITH_LCMS) {
        return decoding_unsupported(job, "in a build without lcms2, Lab");
    }
    form->bits = tiff_short_field(file, TIFFTAG_BITSPERSAMPLE);
    form->number_format = tiff_short_field(file, TIFFTAG_SAMPLEFORMAT);
    form->colours = count_colours(file, form->photometric);
    job->cmyk = form->colours == 4;
    bool floating = form->number_format == SAMPLEFORMAT_IEEEFP;
    bool known = form->bits == 16 || form->bits == 32 || form->bits == 64 ||
                 (!floating && form->bits >= 1 && form->bits < 16);
    known &= !form->from_lab || (!floating && (form->bits == 8 || form->bits == 16));
    if (!known || form->number_format > SAMPLEFORMAT_VOID) {
        return decoding_unsupported(job, "with samples of this type,");
    }
    if (form->samples < form->colours ||
        (form->photometric == PHOTOMETRIC_PALETTE && !read_palette(file, form))) {
        return decoding_corrupt(job, "its samples do not suit its colour space");
    }
    find_alpha(job, file, form);
    return FSC_OK;
}
