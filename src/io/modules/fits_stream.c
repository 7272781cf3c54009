#include "io/modules/fits_stream.h"

#include "platform/thread.h"

#include <string.h>

/* The header for drivers also declares two functions whose names this program uses. */
#define file_read cfitsio_file_read
#define file_write cfitsio_file_write
#include <fitsio2.h>

#define PROTOCOL "filterscope://"

/* CFITSIO gives a driver only a number to tell its files apart, and no pointer. */
static _Thread_local fits_stream *current;

static int open_stream(char *name, int mode, int *handle)
{
    (void)name;
    (void)mode;
    *handle = 0;
    return 0;
}

static int do_nothing(int handle)
{
    (void)handle;
    return 0;
}

/* Some cameras' programs do not pad the last record, so it is filled with zeros here. */
static int measure(int handle, LONGLONG *size)
{
    (void)handle;
    uint64_t records = (current->source->size + FITS_RECORD_BYTES - 1) / FITS_RECORD_BYTES;
    *size = (LONGLONG)records * FITS_RECORD_BYTES;
    return 0;
}

static int seek(int handle, LONGLONG offset)
{
    (void)handle;
    current->position = (uint64_t)offset;
    return 0;
}

static int read_bytes(int handle, void *bytes, long count)
{
    LONGLONG padded = 0;
    measure(handle, &padded);
    if (count < 0 || current->position > (uint64_t)padded ||
        (uint64_t)count > (uint64_t)padded - current->position) {
        return END_OF_FILE;
    }
    size_t got = file_source_read(current->source, current->position, bytes, (size_t)count);
    if (got < (size_t)count && current->position + got < current->source->size) {
        return READ_ERROR;
    }
    memset((uint8_t *)bytes + got, 0, (size_t)count - got);
    current->position += (uint64_t)count;
    return 0;
}

/* If this fails, so does opening, for want of a driver. */
static void register_driver(void)
{
    static char protocol[] = PROTOCOL;
    fits_init_cfitsio();
    fits_register_driver(protocol, NULL, NULL, NULL, NULL, NULL, NULL, open_stream, NULL, NULL,
                         do_nothing, NULL, measure, do_nothing, seek, read_bytes, NULL);
}

int fits_stream_open(fits_stream *stream)
{
    static os_once_flag registered;
    os_once(&registered, register_driver);
    fits_stream_select(stream);
    int status = 0;
    return ffopen(&stream->file, PROTOCOL "input", READONLY, &status);
}

void fits_stream_select(fits_stream *stream)
{
    current = stream;
}

void fits_stream_close(fits_stream *stream)
{
    int status = 0;
    fits_stream_select(stream);
    if (stream->file) {
        fits_close_file(stream->file, &status);
    }
}
