#include "io/raw_reader.h"

#include "io/file.h"
#include "io/path.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* Small enough for each piece's alpha to be checked while it is in the cache. */
enum { PIECE_BYTES = 1 << 18, PIPE_BYTES = 1 << 20 };

struct raw_reader {
    char *name;
    int input;
    int interruption;
    uint64_t frames;
};

fsc_status raw_reader_open(const char *path, raw_reader **reader, fsc_error *error)
{
    raw_reader *made = malloc(sizeof *made);
    *reader = NULL;
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    *made = (raw_reader){.name = strdup(file_input_name(path)), .interruption = -1};
    made->input = path_is_standard(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                         : open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (made->name && made->input >= 0) {
        made->interruption = eventfd(0, EFD_CLOEXEC);
    }
    if (made->interruption < 0) {
        fsc_fail(error, FSC_ERROR_IO, "%s: %s", file_input_name(path), strerror(errno));
        raw_reader_close(made);
        return FSC_ERROR_IO;
    }
    /* A pipe's usual 64 KiB would cost hundreds of wake-ups a frame. */
    fcntl(made->input, F_SETPIPE_SZ, PIPE_BYTES);
    *reader = made;
    return FSC_OK;
}

void raw_reader_close(raw_reader *reader)
{
    if (!reader) {
        return;
    }
    if (reader->input >= 0) {
        close(reader->input);
    }
    if (reader->interruption >= 0) {
        close(reader->interruption);
    }
    free(reader->name);
    free(reader);
}

/* Sets `*count` to 0 at the input's end. */
static fsc_status read_some(raw_reader *reader, uint8_t *bytes, size_t size, size_t *count,
                            fsc_error *error)
{
    for (;;) {
        struct pollfd waits[] = {{.fd = reader->input, .events = POLLIN},
                                 {.fd = reader->interruption, .events = POLLIN}};
        ssize_t result = poll(waits, 2, -1);
        if (waits[1].revents) {
            return fsc_fail(error, FSC_ERROR_CANCELLED, "reading was interrupted");
        }
        if (result >= 0) {
            result = read(reader->input, bytes, size);
        }
        if (result >= 0) {
            *count = (size_t)result;
            return FSC_OK;
        }
        if (errno != EINTR && errno != EAGAIN) {
            return fsc_fail(error, FSC_ERROR_IO, "%s: %s", reader->name, strerror(errno));
        }
    }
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
        fsc_status status =
            read_some(reader, (uint8_t *)frame->pixels + done, wanted, &count, error);
        if (status != FSC_OK) {
            return status;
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
    eventfd_write(reader->interruption, 1);
}
