#include "core/device_list.h"

#include <string.h>

enum { MAX_DIGITS = 4 };

/* Not strncasecmp, whose idea of case follows the host's locale. */
static bool starts_with(const char *text, size_t length, const char *word)
{
    size_t at = 0;
    for (; at < length && word[at]; at++) {
        bool capital = text[at] >= 'A' && text[at] <= 'Z';
        if ((capital ? text[at] - 'A' + 'a' : text[at]) != word[at]) {
            return false;
        }
    }
    return word[at] == '\0';
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && starts_with(text, length, word);
}

static bool parse_device(const char *text, size_t length, int *device)
{
    const size_t prefix = strlen("cuda:");
    *device = is_word(text, length, "cpu") ? FSC_DEVICE_CPU : 0;
    if (*device == FSC_DEVICE_CPU || is_word(text, length, "cuda")) {
        return true;
    }
    if (!starts_with(text, length, "cuda:") || length == prefix || length > prefix + MAX_DIGITS) {
        return false;
    }
    for (size_t at = prefix; at < length; at++) {
        if (text[at] < '0' || text[at] > '9') {
            return false;
        }
        *device = *device * 10 + (text[at] - '0');
    }
    return true;
}

static void put_a_gpu_first(fsc_device_list *list)
{
    for (int index = 1; index < list->count && list->devices[0] == FSC_DEVICE_CPU; index++) {
        list->devices[0] = list->devices[index];
        list->devices[index] = FSC_DEVICE_CPU;
    }
}

fsc_status fsc_device_list_parse(const char *text, fsc_device_list *list, fsc_error *error)
{
    *list = (fsc_device_list){.kind = FSC_DEVICES_AUTO};
    if (!text || is_word(text, strlen(text), "auto")) {
        return FSC_OK;
    }
    if (is_word(text, strlen(text), "all")) {
        list->kind = FSC_DEVICES_ALL;
        return FSC_OK;
    }
    list->kind = FSC_DEVICES_LISTED;
    for (const char *item = text; item;) {
        const char *comma = strchr(item, ',');
        item += strspn(item, " ");
        size_t length = comma ? (size_t)(comma - item) : strlen(item);
        while (length > 0 && item[length - 1] == ' ') {
            length--;
        }
        if (list->count == FSC_MAX_DEVICES) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "a device list holds at most %d devices",
                            FSC_MAX_DEVICES);
        }
        if (!parse_device(item, length, &list->devices[list->count++])) {
            return fsc_fail(error, FSC_ERROR_CONFIG,
                            "'%.*s' is not a device: expected auto, all, or a list of cpu, cuda "
                            "and cuda:N",
                            (int)length, item);
        }
        item = comma ? comma + 1 : NULL;
    }
    put_a_gpu_first(list);
    return FSC_OK;
}
