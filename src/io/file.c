#include "io/file.h"

#include "io/output.h"
#include "io/path.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_STEP = 1 << 16 };

const char *file_input_name(const char *path)
{
    return path_is_standard(path) ? "standard input" : path;
}

/* Reads until `contents` holds `wanted` bytes or the input ends. Returns an errno, or 0. */
static int read_up_to(int descriptor, size_t wanted, buffer *contents)
{
    while (contents->size < wanted) {
        bool full = contents->capacity - contents->size < 2;
        uint8_t *end = buffer_reserve(contents, full ? READ_STEP : 2);
        if (!end) {
            return ENOMEM;
        }
        size_t room = contents->capacity - contents->size - 1;
        size_t missing = wanted - contents->size;
        ssize_t count = read(descriptor, end, room < missing ? room : missing);
        if (count < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, -1);
        } else if (count < 0 && errno != EINTR) {
            return errno;
        } else if (count >= 0) {
            contents->size += (size_t)count;
            end[count] = 0;
        }
        if (count == 0) {
            break;
        }
    }
    return 0;
}

static fsc_status report(const char *path, int cause, size_t limit, fsc_error *error)
{
    if (cause == EFBIG) {
        bool mebibytes = limit % (1 << 20) == 0;
        return fsc_fail(error, FSC_ERROR_LIMIT, "%s: the file is past the limit of %zu %s",
                        file_input_name(path), mebibytes ? limit >> 20 : limit,
                        mebibytes ? "MiB" : "bytes");
    }
    if (cause != 0) {
        return fsc_fail(error, cause == ENOMEM ? FSC_ERROR_MEMORY : FSC_ERROR_IO, "%s: %s",
                        file_input_name(path), strerror(cause));
    }
    return FSC_OK;
}

/* Refuses a regular file that is too large, and otherwise makes room for all of it. */
static int reserve_whole(int descriptor, size_t limit, buffer *contents)
{
    struct stat facts;
    if (fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode)) {
        if ((uint64_t)facts.st_size > limit) {
            return EFBIG;
        }
        if ((size_t)facts.st_size > contents->size) {
            buffer_reserve(contents, (size_t)facts.st_size - contents->size + 2);
        }
    }
    return 0;
}

static fsc_status read_in_steps(const char *path, int descriptor, size_t limit, file_screen *screen,
                                buffer *contents, fsc_error *error)
{
    for (size_t wanted = FILE_FIRST_SCREENED;;
         wanted = wanted <= limit / 2 ? 2 * wanted : limit + 1) {
        int cause = read_up_to(descriptor, wanted, contents);
        cause = cause == 0 && contents->size > limit ? EFBIG : cause;
        if (cause != 0 || contents->size < wanted) {
            return report(path, cause, limit, error);
        }
        fsc_status status =
            screen ? screen(file_input_name(path), contents->bytes, contents->size, error) : FSC_OK;
        if (status == FSC_OK && wanted == FILE_FIRST_SCREENED) {
            status = report(path, reserve_whole(descriptor, limit, contents), limit, error);
        }
        if (status != FSC_OK) {
            return status;
        }
    }
}

fsc_status file_read_screened(const char *path, size_t limit, file_screen *screen, buffer *contents,
                              fsc_error *error)
{
    *contents = (buffer){0};
    bool standard = path_is_standard(path);
    int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) {
        return report(path, errno, limit, error);
    }
    fsc_status status = read_in_steps(path, descriptor, limit, screen, contents, error);
    if (!standard) {
        close(descriptor);
    }
    if (status != FSC_OK) {
        buffer_destroy(contents);
    }
    return status;
}

fsc_status file_read(const char *path, size_t limit, buffer *contents, fsc_error *error)
{
    return file_read_screened(path, limit, NULL, contents, error);
}

static fsc_status write_whole(const char *path, const void *bytes, size_t size, bool *taken,
                              fsc_error *error)
{
    output *file = NULL;
    fsc_status status = output_open(path, &file, error);
    if (status == FSC_OK) {
        status = output_write(file, bytes, size, error);
    }
    if (status == FSC_OK) {
        status = output_commit(file, taken, error);
    }
    output_close(file);
    return status;
}

fsc_status file_write(const char *path, const void *bytes, size_t size, fsc_error *error)
{
    return write_whole(path, bytes, size, NULL, error);
}

fsc_status file_write_new(const char *path, const void *bytes, size_t size, bool *taken,
                          fsc_error *error)
{
    struct stat facts;
    *taken = lstat(path, &facts) == 0;
    return *taken ? FSC_OK : write_whole(path, bytes, size, taken, error);
}

fsc_status file_check_writable(const char *path, fsc_error *error)
{
    /* Opening a pipe waits for its reader, and closing it would end that reader's input. */
    if (file_is_stream(path)) {
        return FSC_OK;
    }
    output *file = NULL;
    fsc_status status = output_open(path, &file, error);
    output_close(file);
    return status;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_stream(const char *path)
{
    struct stat facts;
    return path_is_standard(path) || strcmp(path, "/dev/stdout") == 0 ||
           strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode));
}

file_identity file_identify(const char *path, file_role role)
{
    const int standard_descriptor = role == FILE_INPUT ? STDIN_FILENO : STDOUT_FILENO;
    struct stat facts;
    int failed = path_is_standard(path) ? fstat(standard_descriptor, &facts) : stat(path, &facts);
    if (failed || !S_ISREG(facts.st_mode)) {
        return (file_identity){0};
    }
    return (file_identity){true, facts.st_dev, facts.st_ino, (uint64_t)facts.st_size};
}

int file_identity_compare(const file_identity *first, const file_identity *second)
{
    if (first->device != second->device) {
        return first->device < second->device ? -1 : 1;
    }
    return (first->number > second->number) - (first->number < second->number);
}

bool file_would_replace(const char *target, const char *input)
{
    if (!input) {
        return false;
    }
    const file_identity written = file_identify(target, FILE_OUTPUT);
    const file_identity taken = file_identify(input, FILE_INPUT);
    return written.exists && file_identity_compare(&written, &taken) == 0;
}
