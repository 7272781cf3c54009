/* Gives libtiff a file to read or to write, and keeps its messages from being printed. */
#ifndef IO_FILES_TIFF_STREAM_H
#define IO_FILES_TIFF_STREAM_H

#include "io/files/source.h"
#include "platform/files/output.h"

#include <tiffio.h>

/* GDAL's tag for the value that marks a pixel as having no data. It holds a number as text. */
#define TIFF_NO_DATA_TAG 42113
/* Other programs fill SMinSampleValue and SMaxSampleValue with statistics. In a file that names
 * this as its software, they are the nominal range. */
#define TIFF_OWN_SOFTWARE "filterscope"

/* Set one of `source`, `output` and `written`. */
typedef struct tiff_stream {
    const file_source *source;
    os_output *output; /* one that can seek */
    buffer *written;
    uint64_t output_size;
    fsc_error output_error; /* its message is empty unless writing to `output` failed */
    uint64_t offset;
    uint64_t shift;        /* added to the offset of every read from `source` */
    uint64_t furthest;     /* the end of what has been read */
    bool past_end;         /* something that the file points to is past its end */
    char first_error[200]; /* the first error, or warning of damaged pixels; empty if none */
} tiff_stream;

/* `mode` is TIFFOpen's. NULL on failure. It listens to the stream. */
TIFF *tiff_stream_open(tiff_stream *stream, const char *mode);
/* Sends the messages that libtiff gives on this thread to `stream`, or nowhere if it is NULL. */
void tiff_stream_listen(tiff_stream *stream);
/* Takes NULL. It stops listening. */
void tiff_stream_close(TIFF *file);

#endif
