/* Looks up tags in EXIF data, which is laid out as a TIFF file is. A damaged tag counts as absent.
 */
#ifndef IO_DECODERS_EXIF_H
#define IO_DECODERS_EXIF_H

#include <filterscope/api.h>

enum {
    EXIF_PHOTOMETRIC = 262,
    EXIF_MAKER = 271,
    EXIF_ORIENTATION = 274,
    EXIF_SUBDIRECTORIES = 330,
    EXIF_DNG_VERSION = 50706
};

typedef struct exif {
    const uint8_t *bytes;
    size_t size;
    bool big_endian;
    uint32_t first_directory; /* a directory is known by its offset */
} exif;

bool exif_open(const uint8_t *bytes, size_t size, exif *tags);
bool exif_has(const exif *tags, uint32_t directory, uint32_t tag);
/* One of a tag's whole numbers, or 0. */
uint32_t exif_number(const exif *tags, uint32_t directory, uint32_t tag, uint32_t index);
/* Ignores letter case. */
bool exif_text_starts(const exif *tags, uint32_t directory, uint32_t tag, const char *start);

/* 1 to 8, or 0 if there is none. The data may start with JPEG's "Exif" label. */
int exif_orientation(const uint8_t *bytes, size_t size);

#endif
