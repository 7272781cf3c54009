#include "cli/common/json_output.h"

#include <math.h>
#include <stdio.h>

#include "platform/text.h"

static void print_string(const char *text)
{
    putchar('"');
    while (*text) {
        uint32_t character;
        const int length = os_utf8_read(text, &character);
        if (length == 0 || os_is_control(character)) {
            printf("\\u%04x", length == 0 ? 0xFFFD : character);
        } else {
            printf("%s%.*s", *text == '"' || *text == '\\' ? "\\" : "", length, text);
        }
        text += length > 0 ? length : 1;
    }
    putchar('"');
}

static void start_value(json_output *json, const char *key)
{
    if (json->depth > 0) {
        printf("%s\n%*s", json->after_value ? "," : "", 2 * json->depth, "");
    }
    if (key) {
        print_string(key);
        fputs(": ", stdout);
    }
    json->after_value = true;
}

void json_output_open(json_output *json, const char *key, char bracket)
{
    start_value(json, key);
    putchar(bracket);
    json->depth++;
    json->after_value = false;
}

void json_output_close(json_output *json, char bracket)
{
    json->depth--;
    if (json->after_value) {
        printf("\n%*s", 2 * json->depth, "");
    }
    printf("%c%s", bracket, json->depth == 0 ? "\n" : "");
    json->after_value = true;
}

void json_output_text(json_output *json, const char *key, const char *text)
{
    start_value(json, key);
    if (text) {
        print_string(text);
    } else {
        fputs("null", stdout);
    }
}

void json_output_number(json_output *json, const char *key, double number)
{
    start_value(json, key);
    if (isfinite(number)) {
        printf("%.*g", number == floor(number) ? 17 : 7, number);
    } else {
        fputs("null", stdout);
    }
}

void json_output_boolean(json_output *json, const char *key, bool truth)
{
    start_value(json, key);
    fputs(truth ? "true" : "false", stdout);
}
