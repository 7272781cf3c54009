#include "io/files/source.h"

#include <errno.h>
#include <string.h>

file_source file_source_of_bytes(const uint8_t *bytes, size_t size)
{
    return (file_source){.bytes = bytes, .held = size, .size = size};
}

/* Extends what is held of a regular file to `wanted` bytes. Returns an errno, or 0. */
static int hold(file_source *source, size_t wanted)
{
    buffer *storage = &source->storage;
    size_t missing = wanted - storage->size;
    size_t count = 0;
    uint8_t *end = buffer_reserve(storage, missing);
    int cause = end ? os_input_read_at(source->input, storage->size, end, missing, &count) : ENOMEM;
    storage->size += count;
    source->bytes = storage->bytes;
    source->held = storage->size;
    source->size = count < missing ? storage->size : source->size;
    return cause;
}

fsc_status file_source_open(const char *path, size_t limit, file_check *check, file_source *source,
                            fsc_error *error)
{
    *source = (file_source){0};
    if (file_is_stream(path) || file_identify(path, FILE_INPUT).size == 0) {
        buffer contents;
        fsc_status status = file_read_checked(path, limit, check, &contents, error);
        *source = file_source_of_bytes(contents.bytes, contents.size);
        source->storage = contents;
        return status;
    }
    source->path = path;
    int cause = os_input_open(path, &source->input);
    if (cause == 0) {
        source->size = os_input_size(source->input);
        cause = hold(source, source->size < FILE_FIRST_CHECKED ? source->size : FILE_FIRST_CHECKED);
    }
    return file_report_reading(path, cause, limit, error);
}

void file_source_close(file_source *source)
{
    os_input_close(source->input);
    buffer_destroy(&source->storage);
    *source = (file_source){0};
}

fsc_status file_source_hold_all(file_source *source, size_t limit, fsc_error *error)
{
    if (source->held == source->size) {
        return FSC_OK;
    }
    int cause = source->size > limit ? EFBIG : hold(source, (size_t)source->size);
    return file_report_reading(source->path, cause, limit, error);
}

size_t file_source_read(const file_source *source, uint64_t offset, void *bytes, size_t count)
{
    if (offset >= source->size) {
        return 0;
    }
    count = count < source->size - offset ? count : (size_t)(source->size - offset);
    if (offset + count <= source->held) {
        memcpy(bytes, source->bytes + offset, count);
    } else {
        os_input_read_at(source->input, offset, bytes, count, &count);
    }
    return count;
}

void file_window_read(file_window *window, uint64_t offset, uint8_t *bytes, size_t count)
{
    while (count > 0) {
        if (offset < window->start || offset - window->start >= window->size) {
            window->start = offset;
            window->size =
                file_source_read(window->source, offset, window->bytes, sizeof window->bytes);
        }
        size_t skipped = (size_t)(offset - window->start);
        size_t part = window->size - skipped < count ? window->size - skipped : count;
        if (part == 0) {
            memset(bytes, 0, count);
            return;
        }
        memcpy(bytes, window->bytes + skipped, part);
        offset += part;
        bytes += part;
        count -= part;
    }
}

uint8_t file_window_byte(file_window *window, uint64_t offset)
{
    uint8_t byte = 0;
    file_window_read(window, offset, &byte, 1);
    return byte;
}
