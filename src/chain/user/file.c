#include "chain/user/file.h"

#include <string.h>

#include "chain/builder.h"
#include "chain/encoding.h"
#include "chain/names.h"
#include "chain/user/comments.h"
#include "chain/user/device_text.h"
#include "chain/user/signature.h"
#include "platform/files/path.h"

#define PREFIX "my_"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"

enum { LAST_SPACE = 0xA0 };

/* The bytes in the first character, or 0 if a name may not hold it. */
static size_t name_character_length(const char *text)
{
    uint32_t character = 0;
    const int length = os_utf8_read(text, &character);
    const bool allowed = character > LAST_SPACE || *text == '-' || fsc_word_length(text) > 0;
    return allowed ? (size_t)length : 0;
}

/* Adds as much of the text as fits, with one "_" for each run that a name may not hold. */
static void add_to_name(char *name, const char *text, const char *end)
{
    size_t used = strlen(name);
    for (bool in_run = false; text < end;) {
        const size_t length = name_character_length(text);
        const size_t added = length > 0 ? length : !in_run;
        if (used + added > FSC_MAX_NAME_LENGTH) {
            break;
        }
        memcpy(name + used, length > 0 ? text : "_", added);
        used += added;
        in_run = length == 0;
        text += length > 0 ? length : 1;
    }
    name[used] = '\0';
}

static bool is_built_in(const char *name)
{
    return fsc_filter_find(name) || fsc_name_compare(name, "none") == 0;
}

static bool can_start_name(char first)
{
    return first != '\0' && !strchr("0123456789-", first);
}

bool fsc_filter_name_for_file(const char *file, char name[FSC_MAX_NAME_LENGTH + 1])
{
    if (!name) {
        return false;
    }
    const char *stem = os_path_name(file ? file : "");
    const char *dot = strrchr(stem, '.');
    const char *end = dot && dot > stem ? dot : stem + strlen(stem);
    name[0] = '\0';
    add_to_name(name, stem, end);
    const bool built_in = is_built_in(name);
    if (built_in || !can_start_name(*name)) {
        memcpy(name, PREFIX, sizeof PREFIX);
        add_to_name(name, stem, end);
    }
    return built_in;
}

bool fsc_could_name_user_filter(const char *name)
{
    char safe[FSC_MAX_NAME_LENGTH + 1] = "";
    add_to_name(safe, name, name + strlen(name));
    return strcmp(safe, name) == 0 && can_start_name(*name) && !is_built_in(name);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Gives UTF-8 with no byte order mark, and "\n" after every line. A no-break space, which comes
 * with code that is copied from a web page, becomes a plain one. */
static fsc_status decode(const void *bytes, size_t size, char **text, fsc_error *error)
{
    os_encoding encoding;
    fsc_text decoded = {0};
    const fsc_status status = fsc_encoding_decode(bytes, size, &encoding, &decoded, error);
    if (status != FSC_OK) {
        return status;
    }
    char *to = *text = calloc(decoded.size + 2, 1);
    for (const char *from = decoded.bytes; to && *from;) {
        if (starts_with(from, BYTE_ORDER_MARK)) {
            from += strlen(BYTE_ORDER_MARK);
        } else if (starts_with(from, NO_BREAK_SPACE)) {
            from += strlen(NO_BREAK_SPACE);
            *to++ = ' ';
        } else if (*from == '\r') {
            from += from[1] == '\n' ? 2 : 1;
            *to++ = '\n';
        } else {
            *to++ = *from++;
        }
    }
    if (to && (to == *text || to[-1] != '\n')) {
        *to = '\n';
    }
    fsc_text_destroy(&decoded);
    return *text ? FSC_OK : FSC_ERROR_MEMORY;
}

static fsc_status read_text(fsc_user_filter *filter, fsc_error *error)
{
    fsc_source source;
    fsc_status status = fsc_source_scan(filter->file, filter->text, &source)
                            ? fsc_read_comments(&source, filter, error)
                            : FSC_ERROR_MEMORY;
    if (status == FSC_OK) {
        status = fsc_read_signature(&source, filter, error);
    }
    if (status == FSC_OK) {
        filter->device_text = fsc_device_text(&source, filter->code.form);
        status = filter->device_text ? FSC_OK : FSC_ERROR_MEMORY;
    }
    fsc_source_destroy(&source);
    return status;
}

static fsc_status read_bytes(const void *bytes, size_t size, fsc_user_filter *filter,
                             fsc_error *error)
{
    if (size > FSC_MAX_FILTER_BYTES) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s: a filter's file may be at most %d KiB",
                        filter->file, FSC_MAX_FILTER_BYTES / 1024);
    }
    fsc_error cause = {0};
    const fsc_status status = decode(bytes, size, &filter->text, &cause);
    return status == FSC_OK ? read_text(filter, error)
                            : fsc_fail(error, status, "%s: %s", filter->file, cause.message);
}

fsc_status fsc_read_filter_file(const char *file, const void *bytes, size_t size,
                                const char *cache_folder, const fsc_filter **filter,
                                fsc_error *error)
{
    fsc_status status = FSC_ERROR_MEMORY;
    fsc_user_filter *made = fsc_user_filter_create();
    if (made) {
        (void)fsc_filter_name_for_file(file, made->name.text);
        made->file = strdup(file);
        made->cache_folder = cache_folder ? strdup(cache_folder) : NULL;
    }
    if (made && made->file && (made->cache_folder || !cache_folder)) {
        status = read_bytes(bytes, size, made, error);
    }
    if (status == FSC_OK) {
        fsc_user_filter_finish(made);
        *filter = &made->descriptor.filter;
        return FSC_OK;
    }
    fsc_filter_release((const fsc_filter *)made);
    return status == FSC_ERROR_MEMORY ? fsc_fail(error, status, "out of memory for a filter")
                                      : status;
}
