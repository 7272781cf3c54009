#include "base/options.h"

#include <filterscope/api.h>

#include <string.h>

/* A size past this is an uninitialised field, and reading that far could crash. */
enum { LARGEST_STRUCT = 4096 };

fsc_status fsc_struct_size(const void *given, size_t *size, fsc_error *error)
{
    memcpy(size, given, sizeof *size);
    if (*size < sizeof *size || *size > LARGEST_STRUCT) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the struct's size field is not set: give it the struct's sizeof");
    }
    return FSC_OK;
}

fsc_status fsc_options_read(const void *given, void *whole, size_t size, fsc_error *error)
{
    memset(whole, 0, size);
    size_t given_size = 0;
    const fsc_status status = given ? fsc_struct_size(given, &given_size, error) : FSC_OK;
    if (status != FSC_OK) {
        return status;
    }
    for (size_t offset = size; offset < given_size; offset++) {
        if (((const uint8_t *)given)[offset] != 0) {
            return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                            "an option is set at byte %zu of a struct of which filterscope %s "
                            "knows only %zu: it needs a newer library",
                            offset, fsc_version(), size);
        }
    }
    if (given) {
        memcpy(whole, given, given_size < size ? given_size : size);
    }
    memcpy(whole, &size, sizeof size);
    return FSC_OK;
}
