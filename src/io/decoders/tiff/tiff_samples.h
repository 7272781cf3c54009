/* What a TIFF page's samples mean, and their conversion to 8-bit pixels.
 *
 * libtiff's own conversion multiplies colour by alpha, truncates 16-bit grey, refuses floats, and
 * tints Lab and LogLuv. So it is left only YCbCr, and the rest is unpacked here. */
#ifndef IO_DECODERS_TIFF_SAMPLES_H
#define IO_DECODERS_TIFF_SAMPLES_H

#include "io/decoders/decoding.h"

#include <tiffio.h>

enum { TIFF_NO_ALPHA = -1 };

typedef struct tiff_layout {
    uint16_t photometric;
    uint16_t bits;
    uint32_t maximum; /* of a sample that is a whole number */
    uint16_t number_format;
    uint16_t samples; /* in a pixel */
    int colours;      /* how many of them are colour; 0 leaves the file to libtiff */
    int alpha;        /* which of them is alpha */
    bool premultiplied;
    bool planar;
    uint16_t *palette[3];
    uint32_t palette_maximum;
    uint16_t *lab; /* for a Lab file, the whole picture, until it is converted */
} tiff_layout;

static inline uint16_t tiff_short_field(TIFF *file, uint32_t tag)
{
    uint16_t value = 0;
    TIFFGetFieldDefaulted(file, tag, &value);
    return value;
}

static inline bool tiff_is_lab(const tiff_layout *form)
{
    return form->photometric == PHOTOMETRIC_CIELAB || form->photometric == PHOTOMETRIC_ICCLAB;
}

static inline bool tiff_is_logarithmic(const tiff_layout *form)
{
    return form->photometric == PHOTOMETRIC_LOGL || form->photometric == PHOTOMETRIC_LOGLUV;
}

static inline int tiff_used_samples(const tiff_layout *form)
{
    return form->colours + (form->alpha != TIFF_NO_ALPHA);
}

/* Reads the current directory's layout, and fails if it is not supported. */
fsc_status tiff_layout_read(decoding *job, TIFF *file, tiff_layout *form);

/* Unpacks `width` pixels of one plane, as libtiff decoded them. `start` is the place of the first
 * in the picture, counted in pixels. Plane 0 must come first. */
void tiff_unpack_row(const decoding *job, const tiff_layout *form, int plane, const uint8_t *row,
                     size_t start, uint32_t width);

#endif
