#include "chain/json/write.h"

#include <stdio.h>
#include <string.h>

#include "chain/number.h"
#include "platform/text.h"

cJSON *fsc_json_add(fsc_builder *text, cJSON *parent, const char *key, cJSON *value)
{
    if (key ? cJSON_AddItemToObject(parent, key, value) : cJSON_AddItemToArray(parent, value)) {
        return value;
    }
    cJSON_Delete(value);
    text->failed = true;
    return NULL;
}

cJSON *fsc_json_number(double value)
{
    return cJSON_CreateRaw(fsc_number_write(value).text);
}

/* As \uXXXX, or as a surrogate pair of those. */
static void add_escaped(fsc_builder *text, uint32_t character)
{
    if (character > 0xFFFF) {
        add_escaped(text, 0xD800 + ((character - 0x10000) >> 10));
        character = 0xDC00 + (character & 0x3FF);
    }
    char escape[sizeof "\\uFFFF"];
    snprintf(escape, sizeof escape, "\\u%04x", (unsigned)(uint16_t)character);
    fsc_builder_add(text, escape);
}

/* Copies a string that cJSON printed, quotes included, and returns what follows it. */
static const char *copy_string(fsc_builder *text, const char *json, bool ascii)
{
    for (int quotes = 0; quotes < 2;) {
        uint32_t character;
        const int length = os_utf8_read(json, &character) + (*json == '\\');
        if (os_is_control(character) || (ascii && character > 0x7F)) {
            add_escaped(text, character);
        } else {
            fsc_builder_add_bytes(text, json, (size_t)length);
        }
        quotes += character == '"';
        json += length > 0 ? length : 1;
    }
    return json;
}

static void start_line(fsc_builder *text, int level)
{
    fsc_builder_add(text, "\n");
    while (level-- > 0) {
        fsc_builder_add(text, "  ");
    }
}

/* cJSON's own layouts have no spaces at all, or a line for every key. Configs are edited by hand,
 * and read best with a stage on each line, so this spaces out the first of those layouts. */
static void lay_out(fsc_builder *text, const char *json, fsc_json_style style)
{
    for (int level = 0; *json;) {
        if (*json == '"') {
            json = copy_string(text, json, style.ascii);
            continue;
        }
        const bool opens = strchr("[{", json[0]) && !strchr("]}", json[1]);
        const bool closes = strchr("]}", json[0]) && !strchr("[{", json[-1]);
        if (closes && level-- <= style.broken_levels) {
            start_line(text, level);
        }
        fsc_builder_add_bytes(text, json, 1);
        level += opens;
        if ((opens || *json == ',') && level <= style.broken_levels) {
            start_line(text, level);
        } else if (*json == ',' || *json == ':') {
            fsc_builder_add(text, " ");
        }
        json++;
    }
}

void fsc_json_print(fsc_builder *text, cJSON *value, fsc_json_style style)
{
    char *compact = cJSON_PrintUnformatted(value);
    if (compact) {
        lay_out(text, compact, style);
        cJSON_free(compact);
    } else {
        text->failed = true;
    }
    cJSON_Delete(value);
}
