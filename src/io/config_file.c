#include "io/config_file.h"

#include <stdlib.h>
#include <string.h>

#include "io/common/png_chain.h"
#include "io/files/file.h"
#include "platform/files/path.h"

/* -c may name a PNG of the largest size that is saved. */
static const size_t largest_png = (size_t)FSC_MAX_PIXELS * 5;

/* A file_check. Only a PNG may be larger than a config. */
static fsc_status check_size(const char *name, const uint8_t *start, size_t size, fsc_error *error)
{
    if (size > FSC_MAX_CONFIG_BYTES && !png_has_signature(start, size)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s: a config may be at most 1 MiB", name);
    }
    return FSC_OK;
}

static fsc_status read_contents(const char *path, buffer *contents, fsc_error *error)
{
    const fsc_status status = file_read_checked(path, largest_png, check_size, contents, error);
    if (status == FSC_ERROR_IO || status == FSC_ERROR_LIMIT) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s", error->message);
    }
    return status == FSC_OK
               ? check_size(file_input_name(path), contents->bytes, contents->size, error)
               : status;
}

fsc_status config_file_read(fsc_filter_set *set, const char *path, fsc_config **config,
                            bool *is_png, fsc_error *error)
{
    const char *name = os_path_is_standard(path) ? "standard input" : path;
    buffer contents = {0};
    char *json = NULL;
    fsc_status status = read_contents(path, &contents, error);
    *is_png = status == FSC_OK && png_has_signature(contents.bytes, contents.size);
    if (*is_png) {
        status = png_chain_read(name, contents.bytes, contents.size, &json, error);
    }
    if (status == FSC_OK) {
        status =
            json ? fsc_config_parse_with(set, json, strlen(json), name, config, error)
                 : fsc_config_parse_with(set, contents.bytes, contents.size, name, config, error);
    }
    free(json);
    buffer_destroy(&contents);
    return status;
}
