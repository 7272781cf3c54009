#include "io/files/tiff_stream.h"

#include "platform/thread.h"

#include <stdio.h>
#include <string.h>

/* Before libtiff 4.5, message handlers are global and are not always told whose message it is. */
static _Thread_local tiff_stream *current;
static os_once_flag handlers_set;

FSC_PRINTF(2, 0) static void keep_error(const char *module, const char *format, va_list arguments)
{
    (void)module;
    if (current && !current->first_error[0]) {
        vsnprintf(current->first_error, sizeof current->first_error, format, arguments);
    }
}

/* These codecs only warn of damage, and go on with made-up pixels. */
FSC_PRINTF(2, 0) static void keep_warning(const char *module, const char *format, va_list arguments)
{
    if (module && (strcmp(module, "JPEGLib") == 0 || strncmp(module, "Fax", 3) == 0 ||
                   strcmp(module, "PackBitsDecode") == 0)) {
        keep_error(module, format, arguments);
    }
}

static void set_handlers(void)
{
    TIFFSetErrorHandler(keep_error);
    TIFFSetWarningHandler(keep_warning);
}

static toff_t stream_size(thandle_t handle)
{
    const tiff_stream *stream = handle;
    return stream->source    ? stream->source->size
           : stream->written ? stream->written->size
                             : stream->output_size;
}

/* libtiff reads a file that it is writing to link each directory to the one before. */
static size_t read_part(const tiff_stream *stream, void *bytes, size_t count)
{
    if (stream->output) {
        return os_output_read_at(stream->output, stream->offset, bytes, count);
    }
    if (stream->written) {
        const file_source held =
            file_source_of_bytes(stream->written->bytes, stream->written->size);
        return file_source_read(&held, stream->offset, bytes, count);
    }
    return file_source_read(stream->source, stream->offset + stream->shift, bytes, count);
}

static tmsize_t stream_read(thandle_t handle, void *bytes, tmsize_t wanted)
{
    tiff_stream *stream = handle;
    size_t count = read_part(stream, bytes, (size_t)wanted);
    stream->offset += count;
    if (count > 0 && stream->offset > stream->furthest) {
        stream->furthest = stream->offset;
    }
    stream->past_end |= count < (size_t)wanted;
    return (tmsize_t)count;
}

static tmsize_t write_to_output(tiff_stream *stream, const void *bytes, tmsize_t count)
{
    if (os_output_write_at(stream->output, stream->offset, bytes, (size_t)count,
                           &stream->output_error) != FSC_OK) {
        return -1;
    }
    stream->offset += (uint64_t)count;
    stream->output_size =
        stream->offset > stream->output_size ? stream->offset : stream->output_size;
    return count;
}

static tmsize_t stream_write(thandle_t handle, void *bytes, tmsize_t count)
{
    tiff_stream *stream = handle;
    if (stream->output) {
        return write_to_output(stream, bytes, count);
    }
    buffer *file = stream->written;
    size_t end = stream->offset + (size_t)count;
    size_t growth = end > file->size ? end - file->size : 0;
    uint8_t *added = buffer_reserve(file, growth);
    if (!added) {
        return -1;
    }
    memset(added, 0, growth);
    memcpy(file->bytes + stream->offset, bytes, (size_t)count);
    file->size += growth;
    stream->offset = end;
    return count;
}

static toff_t stream_seek(thandle_t handle, toff_t offset, int whence)
{
    tiff_stream *stream = handle;
    toff_t base = whence == SEEK_END ? stream_size(handle) : 0;
    stream->offset = offset + (whence == SEEK_CUR ? stream->offset : base);
    return stream->offset;
}

static int stream_close(thandle_t handle)
{
    (void)handle;
    return 0;
}

TIFF *tiff_stream_open(tiff_stream *stream, const char *mode)
{
    os_once(&handlers_set, set_handlers);
    current = stream;
    TIFF *file = TIFFClientOpen("TIFF", mode, stream, stream_read, stream_write, stream_seek,
                                stream_close, stream_size, NULL, NULL);
    current = file ? stream : NULL;
    return file;
}

void tiff_stream_listen(tiff_stream *stream)
{
    current = stream;
}

void tiff_stream_close(TIFF *file)
{
    if (file) {
        TIFFClose(file);
    }
    current = NULL;
}
