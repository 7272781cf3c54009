#include "platform/files/input.h"

#include "platform/files/path.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

/* A pipe's usual 64 KiB would cost hundreds of wake-ups for each frame of video. */
enum { PIPE_BYTES = 1 << 20 };

struct os_input {
    int descriptor;
    int interruption; /* -1 if there is none, which poll passes over */
};

int os_input_open(const char *path, os_input **input)
{
    *input = NULL;
    int descriptor = os_path_is_standard(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                               : open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    *input = malloc(sizeof **input);
    if (!*input) {
        close(descriptor);
        return ENOMEM;
    }
    **input = (os_input){descriptor, -1};
    return 0;
}

void os_input_close(os_input *input)
{
    if (!input) {
        return;
    }
    if (input->interruption >= 0) {
        close(input->interruption);
    }
    close(input->descriptor);
    free(input);
}

uint64_t os_input_size(const os_input *input)
{
    struct stat facts;
    bool regular = fstat(input->descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
    return regular ? (uint64_t)facts.st_size : 0;
}

int os_input_read(os_input *input, void *bytes, size_t size, size_t *count)
{
    *count = 0;
    /* With nothing to interrupt it, only a descriptor that does not block needs the wait. */
    for (bool wait = input->interruption >= 0;; wait = true) {
        struct pollfd waits[] = {{.fd = input->descriptor, .events = POLLIN},
                                 {.fd = input->interruption, .events = POLLIN}};
        ssize_t result = wait ? poll(waits, 2, -1) : 0;
        if (waits[1].revents) {
            return ECANCELED;
        }
        if (result >= 0) {
            result = read(input->descriptor, bytes, size);
        }
        if (result >= 0) {
            *count = (size_t)result;
            return 0;
        }
        if (errno != EINTR && errno != EAGAIN) {
            return errno;
        }
    }
}

int os_input_read_at(os_input *input, uint64_t offset, void *bytes, size_t size, size_t *count)
{
    for (*count = 0; *count < size;) {
        ssize_t result = pread(input->descriptor, (uint8_t *)bytes + *count, size - *count,
                               (off_t)(offset + *count));
        if (result > 0) {
            *count += (size_t)result;
        } else if (result == 0 || errno != EINTR) {
            return result == 0 ? 0 : errno;
        }
    }
    return 0;
}

int os_input_prepare_stream(os_input *input)
{
    fcntl(input->descriptor, F_SETPIPE_SZ, PIPE_BYTES);
    input->interruption = eventfd(0, EFD_CLOEXEC);
    return input->interruption < 0 ? errno : 0;
}

void os_input_interrupt(os_input *input)
{
    eventfd_write(input->interruption, 1);
}
