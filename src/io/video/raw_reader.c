#include "io/video/raw_reader.h"

#include "io/files/file.h"
#include "platform/files/input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Small enough for each piece's alpha to be checked while it is in the cache. */
enum { PIECE_BYTES = 1 << 18 };

struct raw_reader {
    char *name;
    os_input *input;
    uint64_t frames;
};

static fsc_status report(const char *name, int cause, fsc_error *error)
{
    if (cause == ECANCELED) {
        return fsc_fail(error, FSC_ERROR_CANCELLED, "reading was interrupted");
    }
    return fsc_fail(error, FSC_ERROR_IO, "%s: %s", name, strerror(cause));
}

fsc_status raw_reader_open(const char *path, raw_reader **reader, fsc_error *error)
{
    raw_reader *made = malloc(sizeof *made);
    *reader = NULL;
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    *made = (raw_reader){.name = strdup(file_input_name(path))};
    int cause = made->name ? os_input_open(path, &made->input) : ENOMEM;
    cause = cause ? cause : os_input_prepare_stream(made->input);
    if (cause != 0) {
        raw_reader_close(made);
        return report(file_input_name(path), cause, error);
    }
    *reader = made;
    return FSC_OK;
}

void raw_reader_close(raw_reader *reader)
{
    if (!reader) {
        return;
    }
    os_input_close(reader->input);
    free(reader->name);
    free(reader);
}

static bool all_opaque(const uint32_t *pixels, size_t count)
{
    uint32_t common = UINT32_MAX;
    for (size_t index = 0; index < count; index++) {
        common &= pixels[index];
    }
    return ((const uint8_t *)&common)[3] == 255;
}

fsc_status raw_reader_read(raw_reader *reader, fsc_frame *frame, bool *ended, fsc_error *error)
{
    size_t size = (size_t)frame->width * (size_t)frame->height * 4;
    size_t done = 0;
    size_t count = 1;
    bool opaque = true;
    *ended = false;
    while (done < size && count > 0) {
        size_t wanted = size - done < PIECE_BYTES ? size - done : PIECE_BYTES;
        int cause = os_input_read(reader->input, (uint8_t *)frame->pixels + done, wanted, &count);
        if (cause != 0) {
            return report(reader->name, cause, error);
        }
        opaque = opaque && all_opaque((const uint32_t *)frame->pixels + done / 4,
                                      (done + count) / 4 - done / 4);
        done += count;
    }
    if (done > 0 && done < size) {
        return fsc_fail(error, FSC_ERROR_IO,
                        "%s: the last frame is partial: frame %" PRIu64
                        " has %zu of its %zu bytes (is the video %dx%d RGBA?)",
                        reader->name, reader->frames + 1, done, size, frame->width, frame->height);
    }
    *ended = done == 0;
    frame->opaque = opaque;
    reader->frames++;
    return FSC_OK;
}

void raw_reader_interrupt(raw_reader *reader)
{
    os_input_interrupt(reader->input);
}
