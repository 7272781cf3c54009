/* What a TIFF page's samples mean. */
#ifndef IO_DECODERS_TIFF_TIFF_LAYOUT_H
#define IO_DECODERS_TIFF_TIFF_LAYOUT_H

#include "io/decoders/samples.h"

#include <tiffio.h>

enum { TIFF_NO_ALPHA = -1 };

typedef struct tiff_layout {
    uint16_t photometric;
    uint16_t bits;
    uint16_t number_format;
    uint16_t samples; /* in a pixel */
    int colours;      /* how many of them are colour; 0 leaves the file to libtiff */
    int alpha;        /* which of them is alpha */
    bool planar;
    bool from_lab; /* the samples are L*, a* and b*, and are to become sRGB */
    uint16_t *palette[3];
    uint32_t palette_maximum;
} tiff_layout;

static inline uint16_t tiff_short_field(TIFF *file, uint32_t tag)
{
    uint16_t value = 0;
    TIFFGetFieldDefaulted(file, tag, &value);
    return value;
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

#endif
