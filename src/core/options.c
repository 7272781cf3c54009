#include "core/options.h"

#include <string.h>

fsc_status fsc_options_read(const void *given, void *whole, size_t size, fsc_error *error)
{
    memset(whole, 0, size);
    if (given) {
        size_t given_size;
        memcpy(&given_size, given, sizeof given_size);
        if (given_size < sizeof given_size) {
            return fsc_fail(error, FSC_ERROR_ARGUMENT,
                            "the struct's size field is not set: give it the struct's sizeof");
        }
        memcpy(whole, given, given_size < size ? given_size : size);
    }
    memcpy(whole, &size, sizeof size);
    return FSC_OK;
}
