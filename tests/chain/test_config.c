#include <locale.h>
#include <stdio.h>

#include "support.h"

static void one_config_lies_over_another(void **state)
{
    (void)state;
    fsc_config *config = config_of("{\"chains\": {\"a\": [], \"b\": []}, \"continuous\": true,\n"
                                   "\"window\": {\"width\": 640, \"height\": 480},\n"
                                   "\"keys\": {\"quit\": \"x\", \"fit\": [\"a\", \"b\"]}}",
                                   "under");
    fsc_config *over = config_of("{\"chains\": {\"c\": [], \"b\": [{\"filter\": \"box\"}]},\n"
                                 "\"window\": {\"width\": 800}, \"keys\": {\"quit\": []}}",
                                 "over");
    assert_int_equal(fsc_config_overlay(config, over, NULL), FSC_OK);
    fsc_config_destroy(over);

    static const char *const chains[][3] = {
        {"c", "over", "none"}, {"b", "over", "box"}, {"a", "under", "none"}};
    assert_int_equal(fsc_config_chain_count(config), COUNT(chains));
    for (int index = 0; index < (int)COUNT(chains); index++) {
        assert_string_equal(fsc_config_chain_name(config, index), chains[index][0]);
        assert_string_equal(fsc_config_chain_source(config, index), chains[index][1]);
        assert_spec(fsc_config_chain(config, index), chains[index][2]);
    }
    assert_null(fsc_config_chain(config, 3));
    assert_true(fsc_config_setting(config, "continuous", 0) == 1);
    assert_true(fsc_config_setting(config, "window.width", 0) == 800);
    assert_true(fsc_config_setting(config, "window.height", 0) == 480);
    assert_true(fsc_config_setting(config, "window.scale", 1.5) == 1.5);

    assert_int_equal(fsc_config_binding_count(config), 2);
    const fsc_binding *fit = fsc_config_binding(config, 0);
    assert_string_equal(fit->command, "fit");
    assert_string_equal(fit->keys[1], "b");
    assert_null(fit->keys[2]);
    assert_string_equal(fit->place, "under, line 3");
    assert_null(fsc_config_binding(config, 1)->keys[0]);
    fsc_config_destroy(config);
}

static void a_choice_named_by_a_number_needs_no_quotes(void **state)
{
    (void)state;
    fsc_config *config = config_of("{\"chains\": {\"a\": [{\"filter\": \"convert\", \"to\": 16},\n"
                                   "{\"filter\": \"convert\", \"to\": \"16\"}]}}",
                                   "typed");
    assert_spec(fsc_config_chain(config, 0), "convert=to=16,convert=to=16");
    fsc_config_destroy(config);
}

static void a_name_stays_text(void **state)
{
    (void)state;
    static const char name[] = "a \"b\" \\ // c\n\t\x7f \u00e9 \U0001F600";
    fsc_chain *chain = chain_of("sobel");
    fsc_text json;
    assert_int_equal(fsc_config_format(name, chain, &json, NULL), FSC_OK);
    assert_non_null(strstr(json.bytes, "\\u00e9 \\ud83d\\ude00"));
    fsc_config *config = config_of(json.bytes, "written");
    assert_string_equal(fsc_config_chain_name(config, 0), name);
    fsc_text_destroy(&json);
    assert_int_equal(fsc_config_format("", chain, &json, NULL), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_config_put_chain(config, "\xff", "", chain, NULL), FSC_ERROR_CONFIG);
    fsc_config_destroy(config);
    fsc_chain_destroy(chain);
}

/* Turkish has a decimal comma, and its I is not the capital of its i. */
static void the_locale_changes_nothing(void **state)
{
    (void)state;
    if (!setlocale(LC_ALL, "tr_TR")) {
        skip();
    }
    fsc_chain *chain = chain_of("GAUSSIAN=SIGMA=2.5,INVERT,SOBEL=AXIS=X");
    assert_spec(chain, "gaussian=sigma=2.5,invert,sobel=axis=x");
    fsc_config *config =
        config_of("{\"CHAINS\": {\"a\": [{\"FILTER\": \"GAUSSIAN\", \"SIGMA\": 2.5}]}}", "typed");
    assert_true(fsc_chain_get(fsc_config_chain(config, 0), 0, "SIGMA") == 2.5);
    assert_int_equal(fsc_filter_find_parameter(fsc_filter_find("MEDIAN"), "RADIUS"), 0);
    fsc_text json;
    assert_int_equal(fsc_config_format("a", chain, &json, NULL), FSC_OK);
    assert_non_null(strstr(json.bytes, "\"sigma\": 2.5,"));

    char hosts[8];
    snprintf(hosts, sizeof hosts, "%.1f", 2.5);
    assert_string_equal(hosts, "2,5");
    setlocale(LC_ALL, "C");
    fsc_text_destroy(&json);
    fsc_config_destroy(config);
    fsc_chain_destroy(chain);
}

/* The texts here have ' in place of ", to stay readable. */
static const char *quoted(const char *text, char copy[1024])
{
    snprintf(copy, 1024, "%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

static void assert_edit(const char *before, const char *name, const char *spec, const char *after)
{
    char text[1024];
    fsc_chain *chain = chain_of(spec);
    fsc_text edited;
    fsc_error error;
    if (fsc_config_edit(quoted(before, text), strlen(before), "file", name, chain, &edited,
                        &error)) {
        fail_msg("%s", error.message);
    }
    assert_string_equal(edited.bytes, quoted(after, text));
    fsc_text_destroy(&edited);
    fsc_chain_destroy(chain);
}

#define HEAD "// Mine\n{\n\t'chains': {\n\t\t'a': [ // for scans\n"
#define BOX "\t\t\t// first, calm it\n\t\t\t{'Filter': 'box',  'Radius': 2.0}"
#define SOBEL "\t\t\t{'filter': 'sobel'}"
#define TAIL "\n\t\t],\n\t\t'b': [] /* later */\n\t}\n}"
static const char remarked[] = HEAD BOX ", // not too much\n" SOBEL " // last" TAIL;

static void saving_what_is_there_changes_nothing(void **state)
{
    (void)state;
    assert_edit(remarked, "a", "box=2,sobel", remarked);
    assert_edit(remarked, "b", "none", remarked);
}

static void saving_changes_only_the_values(void **state)
{
    (void)state;
    assert_edit(remarked, "a", "box=7,sobel=axis=x:enabled=false",
                HEAD "\t\t\t// first, calm it\n\t\t\t{'Filter': 'box',  'Radius': 7}, "
                     "// not too much\n"
                     "\t\t\t{'filter': 'sobel', 'axis': 'x', 'enabled': false} // last" TAIL);
    assert_edit("{'chains':{'a':[{\n  'filter': 'box' // why\n}]}}", "a", "box=3",
                "{'chains':{'a':[{\n  'filter': 'box', // why\n  'radius': 3\n}]}}");
    assert_edit("{'chains':{'a':[{'filter':'convolve','kernel':[[1, 2.0, 1] // row\n]}]}}", "a",
                "convolve=1 2 5",
                "{'chains':{'a':[{'filter':'convolve','kernel':[[1, 2.0, 5] // row\n]}]}}");
}

static void comments_move_with_their_stage(void **state)
{
    (void)state;
    assert_edit(remarked, "a", "sobel,box=2", HEAD SOBEL ", // last\n" BOX " // not too much" TAIL);
    assert_edit(remarked, "a", "box=2,invert,sobel",
                HEAD BOX ", // not too much\n\t\t\t{'filter': 'invert'},\n" SOBEL " // last" TAIL);
}

static void comments_outlive_their_stage(void **state)
{
    (void)state;
    assert_edit(remarked, "a", "sobel",
                HEAD "\t\t\t// first, calm it\n\t\t\t// not too much\n" SOBEL " // last" TAIL);
}

static void a_list_on_one_line_stays_so(void **state)
{
    (void)state;
    static const char line[] = "{'chains': {'a': [{'filter': 'box'}, {'filter': 'sobel'},]}}";
    assert_edit(line, "a", "sobel", "{'chains': {'a': [{'filter': 'sobel'},]}}");
    assert_edit(line, "a", "invert,box",
                "{'chains': {'a': [{'filter': 'invert'}, {'filter': 'box'},]}}");
    assert_edit(line, "a", "none", "{'chains': {'a': []}}");
}

static void a_new_chain_follows_the_layout(void **state)
{
    (void)state;
    assert_edit("{\r\n    'chains': {\r\n        'a': [] // old\r\n    }\r\n}\r\n", "new", "box=2",
                "{\r\n    'chains': {\r\n        'a': [], // old\r\n        'new': [\r\n"
                "            {'filter': 'box', 'radius': 2}\r\n        ]\r\n    }\r\n}\r\n");
    assert_edit("", "a", "sobel",
                "{\n  'version': 1,\n  'chains': {\n    'a': [\n      {'filter': 'sobel'}\n    ]\n"
                "  }\n}\n");
    assert_edit("{}", "a", "none", "{\n  'chains': {\n    'a': []\n  }\n}");
    assert_edit("\xEF\xBB\xBF{'chains': {'a': []}} // caf\xE9", "b", "none",
                "\xEF\xBB\xBF{'chains': {'a': [], 'b': []}} // caf\xE9");
}

static void utf16_is_saved_as_utf16(void **state)
{
    (void)state;
    static const uint16_t before[] = u"\uFEFF{\"chains\": {\"\U0001F600\": []}}";
    static const uint16_t after[] = u"\uFEFF{\"chains\": {\"\U0001F600\": [], \"\u00e9\": []}}";
    fsc_chain *chain = chain_of("none");
    fsc_text edited;
    assert_int_equal(
        fsc_config_edit(before, sizeof before - 2, "file", "\u00e9", chain, &edited, NULL), FSC_OK);
    assert_int_equal(edited.size, sizeof after - 2);
    assert_memory_equal(edited.bytes, after, edited.size);
    fsc_text_destroy(&edited);
    fsc_chain_destroy(chain);
}

static void a_broken_file_is_not_saved_over(void **state)
{
    (void)state;
    static const char broken[] = "{\"chains\": {\n\"a\": [";
    fsc_chain *chain = chain_of("box");
    fsc_text edited;
    fsc_error error;
    assert_int_equal(fsc_config_edit(broken, strlen(broken), "file", "b", chain, &edited, &error),
                     FSC_ERROR_CONFIG);
    assert_says(&error, "file, line 2");
    assert_null(edited.bytes);
    fsc_chain_destroy(chain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_config_lies_over_another),
        cmocka_unit_test(a_choice_named_by_a_number_needs_no_quotes),
        cmocka_unit_test(a_name_stays_text),
        cmocka_unit_test(the_locale_changes_nothing),
        cmocka_unit_test(saving_what_is_there_changes_nothing),
        cmocka_unit_test(saving_changes_only_the_values),
        cmocka_unit_test(comments_move_with_their_stage),
        cmocka_unit_test(comments_outlive_their_stage),
        cmocka_unit_test(a_list_on_one_line_stays_so),
        cmocka_unit_test(a_new_chain_follows_the_layout),
        cmocka_unit_test(utf16_is_saved_as_utf16),
        cmocka_unit_test(a_broken_file_is_not_saved_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
