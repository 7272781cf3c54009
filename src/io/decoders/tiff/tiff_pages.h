/* Which of a TIFF file's directories are pages, and which only thumbnails or masks of one. */
#ifndef IO_DECODERS_TIFF_PAGES_H
#define IO_DECODERS_TIFF_PAGES_H

#include "io/common/tiff_stream.h"

typedef struct tiff_pages {
    uint64_t first; /* the offset of its directory */
    bool several;
    uint16_t orientation; /* of the file's first directory, which a page under it inherits */
} tiff_pages;

/* `file` has just been opened; it is left at any directory. False if the file starts with a
 * thumbnail and the rest cannot be read. */
bool tiff_pages_find(TIFF *file, tiff_pages *pages);

#endif
