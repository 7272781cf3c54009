/* Lets CFITSIO read a file_source. It never sees a file's name, in which it would find URLs and
 * filters, and the file need not be in memory. */
#ifndef IO_MODULES_FITS_STREAM_H
#define IO_MODULES_FITS_STREAM_H

#include "io/files/source.h"

#include <fitsio.h>

enum { FITS_RECORD_BYTES = 2880 };

typedef struct fits_stream {
    const file_source *source;
    uint64_t position;
    fitsfile *file;
} fits_stream;

/* Opens `file` on `source`, and returns CFITSIO's status. */
int fits_stream_open(fits_stream *stream);
/* A thread calls this before it hands `file` to CFITSIO, if it may have used another since. */
void fits_stream_select(fits_stream *stream);
void fits_stream_close(fits_stream *stream);

#endif
