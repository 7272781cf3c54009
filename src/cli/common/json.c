#include "cli/common/json.h"

#include <stdio.h>
#include <stdlib.h>

#include "platform/text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static bool out_of_memory;

static void *allocate(size_t size)
{
    void *bytes = malloc(size);
    out_of_memory = out_of_memory || !bytes;
    return bytes;
}

cJSON *json_start(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate, .free_fn = free});
    return cJSON_CreateObject();
}

void json_add_text(cJSON *object, const char *key, const char *text)
{
    if (text) {
        cJSON_AddStringToObject(object, key, text);
    } else {
        cJSON_AddNullToObject(object, key);
    }
}

cJSON *json_append_object(cJSON *array)
{
    cJSON *object = array ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(array, object);
    return object;
}

/* cJSON escapes only C0 controls, and passes on bytes that are not UTF-8, which a file's name may
 * hold. So any tab or newline here is its layout, and any other control is within a string. */
static void print_text(const char *text)
{
    while (*text) {
        uint32_t character;
        const int length = os_utf8_read(text, &character);
        if (*text == '\t') {
            fputs(text[-1] == ':' ? " " : "  ", stdout);
        } else if (length == 0 || (os_is_control(character) && character != '\n')) {
            printf("\\u%04x", length == 0 ? REPLACEMENT_CHARACTER : character);
        } else {
            printf("%.*s", length, text);
        }
        text += length > 0 ? length : 1;
    }
    putchar('\n');
}

fsc_status json_print(cJSON *root, fsc_error *error)
{
    char *text = out_of_memory ? NULL : cJSON_Print(root);
    cJSON_Delete(root);
    cJSON_InitHooks(NULL);
    if (!text) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the JSON");
    }
    print_text(text);
    free(text);
    return FSC_OK;
}

void json_print_line(cJSON *root)
{
    char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    if (text) {
        print_text(text);
        (void)fflush(stdout);
    }
    cJSON_free(text);
}
