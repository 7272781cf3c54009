/* Which of a TIFF file's directories are pages, and which only thumbnails or masks of one. */
#ifndef IO_DECODERS_TIFF_TIFF_PAGES_H
#define IO_DECODERS_TIFF_TIFF_PAGES_H

#include "io/files/tiff_stream.h"

typedef struct tiff_pages {
    /* If the chain of directories is damaged, that counts as a last page, which cannot be read. */
    int count;
    buffer offsets;       /* of each page's directory, as uint64_t */
    uint64_t page_bytes;  /* for ImageJ's stacks of one directory, from page to page; otherwise 0 */
    long missing;         /* the pages that such a stack declares, if it holds only the first */
    uint16_t orientation; /* of the file's first directory, which a first page under it inherits */
    uint64_t end;         /* of the directories */
} tiff_pages;

/* `file` has just been opened; it is left at any directory. False if the file starts with a
 * thumbnail and the rest cannot be read, or if `offsets` failed. The caller destroys those. */
bool tiff_pages_find(TIFF *file, tiff_pages *pages);

/* Opens the stream at a page, from 1, without reading the directories before it. NULL on failure.
 */
TIFF *tiff_pages_open(const tiff_pages *pages, int page, tiff_stream *stream);

#endif
