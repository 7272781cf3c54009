/* What the library writes: its layout, its encoding, and its behaviour when cJSON has no memory. */
#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uchar.h>

#include "support.h"

static void a_written_config_has_a_stage_on_each_line(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of("gaussian=0.30000000000000004,invert=enabled=false");
    fsc_text json;
    assert_int_equal(fsc_config_format("[{a\\\":,\xC2\x9B", chain, &json, NULL), FSC_OK);
    assert_string_equal(json.bytes, "{\n"
                                    "  \"version\": 1,\n"
                                    "  \"chains\": {\n"
                                    "    \"[{a\\\\\\\":,\\u009b\": [\n"
                                    "      {\"filter\": \"gaussian\", \"sigma\": "
                                    "0.30000000000000004, \"border\": \"reflect\"},\n"
                                    "      {\"filter\": \"invert\", \"enabled\": false}\n"
                                    "    ]\n"
                                    "  }\n"
                                    "}\n");
    fsc_text_destroy(&json);
    fsc_chain_destroy(chain);
}

/* Returns the size in bytes. */
static size_t as_bytes(const char16_t *units, bool big_endian, uint8_t *bytes)
{
    size_t size = 0;
    for (; *units; units++, size += 2) {
        bytes[size + big_endian] = (uint8_t)*units;
        bytes[size + !big_endian] = (uint8_t)(*units >> 8);
    }
    return size;
}

static void a_save_keeps_the_byte_order_and_the_mark_or_its_absence(void **state)
{
    (void)state;
    static const char16_t before[] = u"\uFEFF{\"chains\": {\"a\": []}} // \u20AC";
    static const char16_t after[] =
        u"\uFEFF{\"chains\": {\"a\": [], \"\U0001F600\": []}} // \u20AC";
    fsc_chain *chain = chain_of("none");
    for (int form = 0; form < 4; form++) {
        const bool big_endian = form & 1;
        const int skipped = form / 2;
        uint8_t bytes[sizeof after];
        fsc_text edited;
        size_t size = as_bytes(before + skipped, big_endian, bytes);
        assert_int_equal(fsc_config_edit(bytes, size, "file", "\U0001F600", chain, &edited, NULL),
                         FSC_OK);
        size = as_bytes(after + skipped, big_endian, bytes);
        assert_int_equal(edited.size, size);
        assert_memory_equal(edited.bytes, bytes, size);
        fsc_text_destroy(&edited);
    }
    fsc_chain_destroy(chain);
}

static void a_chain_is_renamed_or_removed_and_the_rest_stays(void **state)
{
    (void)state;
    static const char text[] = "{\"chains\": {\n"
                               "  // the first\n"
                               "  \"a\\\"\" : [{\"filter\": \"not_loaded\"}], // beside\n"
                               "  \"b\": [], /* b */\n"
                               "  \"c\": [\n"
                               "    {\"filter\": \"sobel\"} // within\n"
                               "  ]\n"
                               "}}";
    static const struct {
        const char *name, *new_name, *was, *becomes;
    } cases[] = {
        {"a\"", "\xc3\xa9\\", "\"a\\\"\" :", "\"\xc3\xa9\\\\\" :"},
        {"a\"", NULL, "\"a\\\"\" : [{\"filter\": \"not_loaded\"}], ", ""},
        {"b", NULL, "\"b\": [], ", ""},
        {"c", NULL, ", /* b */\n  \"c\": [\n    {\"filter\": \"sobel\"} // within\n  ]",
         " /* b */\n  // within"},
    };
    fsc_text edited;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *name = cases[i].name, *new_name = cases[i].new_name;
        assert_int_equal(
            new_name
                ? fsc_config_edit_rename(text, strlen(text), "f", name, new_name, &edited, NULL)
                : fsc_config_edit_remove(text, strlen(text), "f", name, &edited, NULL),
            FSC_OK);
        const char *place = strstr(text, cases[i].was);
        char expected[sizeof text + 8];
        snprintf(expected, sizeof expected, "%.*s%s%s", (int)(place - text), text, cases[i].becomes,
                 place + strlen(cases[i].was));
        assert_string_equal(edited.bytes, expected);
        fsc_text_destroy(&edited);
    }
    assert_int_equal(fsc_config_edit_rename(text, strlen(text), "f", "b", "c", &edited, NULL),
                     FSC_ERROR_CONFIG);
    assert_int_equal(fsc_config_edit_rename(text, strlen(text), "f", "b", "", &edited, NULL),
                     FSC_ERROR_CONFIG);
    assert_int_equal(fsc_config_edit_remove(text, strlen(text), "f", "d", &edited, NULL),
                     FSC_ERROR_CONFIG);
    assert_int_equal(fsc_config_edit_remove("[1]", 3, "f", "d", &edited, NULL), FSC_ERROR_CONFIG);
}

static long allocations_before_failure;
static long live_blocks;

static void *allocate(size_t size)
{
    if (allocations_before_failure-- == 0) {
        return NULL;
    }
    live_blocks++;
    return malloc(size);
}

static void release(void *block)
{
    live_blocks -= block != NULL;
    free(block);
}

static fsc_status format(const fsc_chain *chain, fsc_text *text)
{
    return fsc_config_format("a", chain, text, NULL);
}

static fsc_status save(const fsc_chain *chain, fsc_text *text)
{
    static const char old[] = "{\"chains\": {\"a\": [{\"filter\": \"convolve\"}]}}";
    return fsc_config_edit(old, strlen(old), "file", "a", chain, text, NULL);
}

static fsc_status schema(const fsc_chain *chain, fsc_text *text)
{
    (void)chain;
    return fsc_config_schema(text, NULL);
}

/* Fails every `step`th of cJSON's allocations in turn, until the job needs no more. */
static void fail_allocations(fsc_status (*job)(const fsc_chain *chain, fsc_text *text), long step)
{
    fsc_chain *chain = chain_of("convolve=1 2 1,sobel=axis=x");
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
    long failing = 0;
    for (bool failed = true; failed; failing += step) {
        fsc_text text;
        allocations_before_failure = failing;
        const fsc_status status = job(chain, &text);
        failed = allocations_before_failure < 0;
        assert_int_equal(status, failed ? FSC_ERROR_MEMORY : FSC_OK);
        assert_int_equal(live_blocks, 0);
        fsc_text_destroy(&text);
    }
    assert_true(failing > step);
    cJSON_InitHooks(NULL);
    fsc_chain_destroy(chain);
}

static void nothing_is_left_out_in_silence_when_memory_runs_out(void **state)
{
    (void)state;
    fail_allocations(format, 1);
    fail_allocations(save, 1);
    fail_allocations(schema, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_config_has_a_stage_on_each_line),
        cmocka_unit_test(a_save_keeps_the_byte_order_and_the_mark_or_its_absence),
        cmocka_unit_test(a_chain_is_renamed_or_removed_and_the_rest_stays),
        cmocka_unit_test(nothing_is_left_out_in_silence_when_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
