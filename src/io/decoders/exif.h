/* Looks up tags in EXIF data, which is laid out as a TIFF file is. A damaged tag counts as absent.
 */
#ifndef IO_DECODERS_EXIF_H
#define IO_DECODERS_EXIF_H

#include "io/common/resolution.h"
#include "io/files/source.h"

enum {
    EXIF_PHOTOMETRIC = 262,
    EXIF_MAKER = 271,
    EXIF_ORIENTATION = 274,
    EXIF_X_RESOLUTION = 282,
    EXIF_Y_RESOLUTION = 283,
    EXIF_RESOLUTION_UNIT = 296,
    EXIF_SUBDIRECTORIES = 330,
    EXIF_DNG_VERSION = 50706
};

typedef struct exif {
    const file_source *source;
    bool big_endian;
    uint32_t first_directory; /* a directory is known by its offset */
} exif;

/* `source` must outlive `tags`. */
bool exif_open(const file_source *source, exif *tags);
bool exif_has(const exif *tags, uint32_t directory, uint32_t tag);
/* One of a tag's whole numbers, or 0. */
uint32_t exif_number(const exif *tags, uint32_t directory, uint32_t tag, uint32_t index);
/* Ignores letter case. */
bool exif_text_starts(const exif *tags, uint32_t directory, uint32_t tag, const char *start);

/* The data for these may start with JPEG's "Exif" label. This gives 1 to 8, or 0 if there is none.
 */
int exif_orientation(const uint8_t *bytes, size_t size);
image_resolution exif_resolution(const uint8_t *bytes, size_t size);

/* The length in inches of TIFF's unit of resolution, or 0 if it is none. */
double exif_unit_inches(uint32_t unit);

#endif
