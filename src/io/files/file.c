#include "io/files/file.h"

#include "platform/files/info.h"
#include "platform/files/input.h"
#include "platform/files/output.h"
#include "platform/files/path.h"

#include <errno.h>
#include <string.h>

enum { READ_STEP = 1 << 16 };

const char *file_input_name(const char *path)
{
    return os_path_is_standard(path) ? "standard input" : path;
}

/* Reads until `contents` holds `wanted` bytes or the input ends. Returns an errno, or 0. */
static int read_up_to(os_input *input, size_t wanted, buffer *contents)
{
    while (contents->size < wanted) {
        bool full = contents->capacity - contents->size < 2;
        uint8_t *end = buffer_reserve(contents, full ? READ_STEP : 2);
        if (!end) {
            return ENOMEM;
        }
        size_t room = contents->capacity - contents->size - 1;
        size_t missing = wanted - contents->size;
        size_t count = 0;
        int cause = os_input_read(input, end, room < missing ? room : missing, &count);
        if (cause != 0) {
            return cause;
        }
        contents->size += count;
        end[count] = 0;
        if (count == 0) {
            break;
        }
    }
    return 0;
}

fsc_status file_report_reading(const char *path, int cause, size_t limit, fsc_error *error)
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
static int reserve_whole(os_input *input, size_t limit, buffer *contents)
{
    uint64_t size = os_input_size(input);
    if (size > limit) {
        return EFBIG;
    }
    if (size > contents->size) {
        buffer_reserve(contents, (size_t)size - contents->size + 2);
    }
    return 0;
}

static fsc_status read_in_steps(const char *path, os_input *input, size_t limit, file_check *check,
                                buffer *contents, fsc_error *error)
{
    for (size_t wanted = FILE_FIRST_CHECKED;;
         wanted = wanted <= limit / 2 ? 2 * wanted : limit + 1) {
        int cause = read_up_to(input, wanted, contents);
        cause = cause == 0 && contents->size > limit ? EFBIG : cause;
        if (cause != 0 || contents->size < wanted) {
            return file_report_reading(path, cause, limit, error);
        }
        fsc_status status =
            check ? check(file_input_name(path), contents->bytes, contents->size, error) : FSC_OK;
        if (status == FSC_OK && wanted == FILE_FIRST_CHECKED) {
            status = file_report_reading(path, reserve_whole(input, limit, contents), limit, error);
        }
        if (status != FSC_OK) {
            return status;
        }
    }
}

fsc_status file_read_checked(const char *path, size_t limit, file_check *check, buffer *contents,
                             fsc_error *error)
{
    *contents = (buffer){0};
    os_input *input = NULL;
    int cause = os_input_open(path, &input);
    if (cause != 0) {
        return file_report_reading(path, cause, limit, error);
    }
    fsc_status status = read_in_steps(path, input, limit, check, contents, error);
    os_input_close(input);
    if (status != FSC_OK) {
        buffer_destroy(contents);
    }
    return status;
}

fsc_status file_read(const char *path, size_t limit, buffer *contents, fsc_error *error)
{
    return file_read_checked(path, limit, NULL, contents, error);
}

static fsc_status write_whole(const char *path, const void *bytes, size_t size, bool *taken,
                              fsc_error *error)
{
    os_output *file = NULL;
    fsc_status status = os_output_open(path, &file, error);
    if (status == FSC_OK) {
        status = os_output_write(file, bytes, size, error);
    }
    if (status == FSC_OK) {
        status = os_output_commit(file, taken, error);
    }
    os_output_close(file);
    return status;
}

fsc_status file_write(const char *path, const void *bytes, size_t size, fsc_error *error)
{
    return write_whole(path, bytes, size, NULL, error);
}

fsc_status file_write_new(const char *path, const void *bytes, size_t size, bool *taken,
                          fsc_error *error)
{
    *taken = os_name_is_taken(path);
    return *taken ? FSC_OK : write_whole(path, bytes, size, taken, error);
}

fsc_status file_check_writable(const char *path, fsc_error *error)
{
    /* Opening a pipe waits for its reader, and closing it would end that reader's input. */
    if (file_is_stream(path)) {
        return FSC_OK;
    }
    os_output *file = NULL;
    fsc_status status = os_output_open(path, &file, error);
    os_output_close(file);
    return status;
}

bool file_exists(const char *path)
{
    os_file_kind kind = os_file_describe(path).kind;
    return kind != OS_FILE_MISSING && kind != OS_FILE_UNKNOWN;
}

bool file_is_stream(const char *path)
{
    return os_path_is_standard(path) || os_names_open_stream(path) ||
           os_file_describe(path).kind == OS_FILE_STREAM;
}

file_identity file_identify(const char *path, file_role role)
{
    const os_file_info info = os_path_is_standard(path)
                                  ? os_stream_describe(role == FILE_INPUT ? stdin : stdout)
                                  : os_file_describe(path);
    if (info.kind != OS_FILE_REGULAR) {
        return (file_identity){0};
    }
    return (file_identity){true, info.device, info.number, info.size};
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
