/* Loaded filters in chains and configs, through the public API. Nothing is compiled here. */
#include "support.h"

#include <filterscope/filterscope.h>

static const char first_version[] =
    "// parameter: int size = 2, -9 to 9\n"
    "// parameter: float gain = 1, 0 to 4\n"
    "// parameter: float share = 1, 0 to 4\n"
    "// reach: size\n"
    "pixel filter(image s, int x, int y, int size, float gain, float share) {}";
static const char second_version[] =
    "// parameter: int gain = 1, 0 to 4\n"
    "// parameter: bool extra = true\n"
    "// parameter: int size = 2, 1 to 5\n"
    "pixel filter(image s, int x, int y, int gain, bool extra, int size) {}";
static const char saved[] = "{\"chains\": {\n"
                            "  \"edges\": [{\"filter\": \"sobel\"}],\n"
                            "  \"own\": [{\"filter\": \"invert\"}, // kept\n"
                            "          {\"filter\": \"mine\", \"size\": 7}]\n"
                            "}}\n";

static const fsc_filter *load(fsc_filter_set *set, const char *text)
{
    const fsc_filter *filter = NULL;
    assert_int_equal(fsc_filter_set_load(set, "mine.cu", text, strlen(text), &filter, NULL),
                     FSC_OK);
    return filter;
}

static fsc_filter_set *set_of(const char *text)
{
    fsc_filter_set *set = NULL;
    assert_int_equal(fsc_filter_set_create(NULL, &set, NULL), FSC_OK);
    if (text) {
        load(set, text);
    }
    return set;
}

static void only_the_new_functions_know_a_loaded_filter(void **state)
{
    (void)state;
    fsc_filter_set *set = set_of(first_version);
    fsc_chain *chain = NULL;
    fsc_error error;
    assert_null(fsc_filter_find("mine"));
    assert_int_equal(fsc_chain_parse("mine", &chain, &error), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_chain_parse_with(set, "mine,mime", &chain, &error),
                     FSC_ERROR_UNKNOWN_FILTER);
    assert_int_equal(error.status, FSC_ERROR_UNKNOWN_FILTER);
    assert_says(&error, "stage 2: unknown filter \"mime\"; did you mean \"mine\"?");
    assert_int_equal(fsc_chain_parse_with(set, "mine=10", &chain, &error), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_chain_parse_with(set, "MINE=-3:as=a,sobel", &chain, NULL), FSC_OK);
    assert_int_equal(fsc_chain_insert_with(set, chain, 0, "mine", NULL), FSC_OK);
    assert_int_equal(fsc_chain_insert_with(set, chain, 0, "", NULL), FSC_ERROR_UNKNOWN_FILTER);
    assert_int_equal(fsc_chain_append_with(set, chain, "mine,mine=x", NULL), FSC_ERROR_CONFIG);
    fsc_filter_set_destroy(set);
    assert_spec(chain, "mine,mine=size=-3:as=a,sobel");
    assert_int_equal(fsc_chain_halo(chain, 1), 3);
    assert_int_equal(fsc_chain_remove(chain, 0, NULL), FSC_OK);
    assert_string_equal(fsc_filter_file(fsc_chain_filter(chain, 0)), "mine.cu");
    assert_null(fsc_filter_file(fsc_chain_filter(chain, 1)));
    fsc_chain_destroy(chain);
}

static void a_new_version_keeps_values_by_name(void **state)
{
    (void)state;
    fsc_filter_set *set = set_of(first_version);
    fsc_chain *chain = NULL;
    fsc_chain *old = NULL;
    assert_int_equal(
        fsc_chain_parse_with(set, "mine=7:2.6:3:enabled=false:as=a,sobel", &chain, NULL), FSC_OK);
    assert_int_equal(fsc_chain_clone(chain, &old, NULL), FSC_OK);
    const fsc_filter *second = load(set, second_version);
    assert_int_equal(fsc_filter_set_load(set, "mine.cu", "", 0, NULL, NULL), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_filter_set_count(set), 1);
    assert_ptr_equal(fsc_filter_set_find(set, "Mine"), second);
    assert_ptr_equal(fsc_filter_set_at(set, 0), second);
    assert_null(fsc_filter_set_at(set, 1));
    assert_int_equal(fsc_chain_replace_filter(chain, 0, second, NULL), FSC_OK);
    assert_int_equal(fsc_chain_replace_filter(chain, 1, second, NULL), FSC_ERROR_ARGUMENT);
    assert_spec(chain, "mine=gain=3:size=5:enabled=false:as=a,sobel");
    assert_spec(old, "mine=size=7:gain=2.6:share=3:enabled=false:as=a,sobel");
    fsc_chain_destroy(old);
    fsc_chain_destroy(chain);
    fsc_filter_set_destroy(set);
}

static fsc_status load_missing(fsc_filter_set *set, const char *name, void *calls, fsc_error *error)
{
    ++*(int *)calls;
    if (strcmp(name, "mine") == 0) {
        load(set, first_version);
    }
    return strcmp(name, "broken") == 0 ? fsc_fail(error, FSC_ERROR_IO, "unreadable") : FSC_OK;
}

static void the_host_is_asked_only_for_a_safe_name_that_is_missing(void **state)
{
    (void)state;
    int calls = 0;
    const fsc_filter_set_options options = {
        .size = sizeof options, .load_missing = load_missing, .data = &calls};
    fsc_filter_set *set = NULL;
    fsc_chain *chain = chain_of("none");
    fsc_error error;
    assert_int_equal(fsc_filter_set_create(&options, &set, NULL), FSC_OK);
    assert_int_equal(fsc_chain_append_with(set, chain, "sobel,mine,mine", NULL), FSC_OK);
    static const char *const unsafe[] = {"../mine", "/tmp/mine", "mine.cu", "a b", "a\\b", ""};
    for (size_t index = 0; index < COUNT(unsafe); index++) {
        assert_int_equal(fsc_chain_insert_with(set, chain, 0, unsafe[index], NULL),
                         FSC_ERROR_UNKNOWN_FILTER);
    }
    assert_int_equal(calls, 1);
    assert_int_equal(fsc_chain_append_with(set, chain, "other", NULL), FSC_ERROR_UNKNOWN_FILTER);
    assert_int_equal(fsc_chain_append_with(set, chain, "broken", &error), FSC_ERROR_IO);
    assert_string_equal(error.message, "stage 4: unreadable");
    fsc_chain_destroy(chain);
    fsc_filter_set_destroy(set);
}

static void a_config_keeps_a_chain_that_is_unavailable(void **state)
{
    (void)state;
    fsc_filter_set *set = set_of(NULL);
    fsc_config *read = NULL;
    fsc_config *config = config_of("{}", "");
    fsc_chain *chain = NULL;
    fsc_error error;
    assert_int_equal(fsc_config_parse(saved, strlen(saved), "c.json", &read, NULL),
                     FSC_ERROR_CONFIG);
    assert_int_equal(fsc_config_parse_with(set, saved, strlen(saved), "c.json", &read, NULL),
                     FSC_OK);
    assert_int_equal(fsc_config_overlay(config, read, NULL), FSC_OK);
    fsc_config_destroy(read);
    assert_spec(fsc_config_chain(config, 0), "sobel");
    assert_string_equal(fsc_config_chain_name(config, 1), "own");
    assert_null(fsc_config_chain(config, 1));
    assert_int_equal(fsc_config_copy_chain(set, config, 1, &chain, &error),
                     FSC_ERROR_UNKNOWN_FILTER);
    assert_says(&error, "c.json, line 4: chain \"own\", stage 2: unknown filter \"mine\"");
    load(set, second_version);
    assert_int_equal(fsc_config_parse_with(set, saved, strlen(saved), "c.json", &read, NULL),
                     FSC_OK);
    assert_int_equal(fsc_config_copy_chain(set, read, 1, &chain, &error), FSC_ERROR_CONFIG);
    assert_says(&error, "c.json, line 4: chain \"own\", stage 2 (mine): size must be");
    load(set, first_version);
    assert_int_equal(fsc_config_copy_chain(set, config, 1, &chain, NULL), FSC_OK);
    assert_spec(chain, "invert,mine=size=7");
    fsc_chain_destroy(chain);
    fsc_config_destroy(read);
    fsc_config_destroy(config);
    fsc_filter_set_destroy(set);
}

static void a_fault_that_no_filter_could_mend_still_fails_the_config(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "{\"chains\": {\"a\": [{\"filter\": \"mine\"}, {\"filter\": \"box\", \"radius\": -1}]}}",
        "{\"chains\": {\"a\": [{\"filter\": \"absent\"}], \"b\": [3]}}",
        "{\"chains\": {\"a\": [{\"filter\": \"./mine.cu\"}]}}",
    };
    fsc_filter_set *set = set_of(first_version);
    for (size_t index = 0; index < COUNT(texts); index++) {
        fsc_config *config = NULL;
        assert_int_not_equal(
            fsc_config_parse_with(set, texts[index], strlen(texts[index]), "", &config, NULL),
            FSC_OK);
    }
    fsc_filter_set_destroy(set);
}

static void assert_saving_gives(fsc_filter_set *set, const char *name, const char *spec,
                                const char *part)
{
    fsc_chain *chain = NULL;
    fsc_config *config = NULL;
    fsc_text text;
    int index = 0;
    assert_int_equal(fsc_chain_parse_with(set, spec, &chain, NULL), FSC_OK);
    assert_int_equal(fsc_config_edit_with(set, saved, strlen(saved), "", name, chain, &text, NULL),
                     FSC_OK);
    if (!strstr(text.bytes, part)) {
        fail_msg("%s lacks %s", text.bytes, part);
    }
    assert_int_equal(fsc_config_parse_with(set, text.bytes, text.size, "", &config, NULL), FSC_OK);
    assert_int_equal(fsc_config_find_chain(config, name, &index, NULL), FSC_OK);
    assert_spec(fsc_config_chain(config, index), spec);
    fsc_config_destroy(config);
    fsc_text_destroy(&text);
    fsc_chain_destroy(chain);
}

static void saving_keeps_or_replaces_an_unavailable_chain(void **state)
{
    (void)state;
    fsc_filter_set *set = set_of(NULL);
    assert_saving_gives(set, "edges", "invert", strstr(saved, "\"own\""));
    assert_saving_gives(set, "own", "sobel", "// kept");
    load(set, second_version);
    assert_saving_gives(set, "own", "invert,mine=size=3", "// kept");
    load(set, first_version);
    assert_saving_gives(set, "own", "invert,mine=size=8",
                        "// kept\n          {\"filter\": \"mine\", \"size\": 8}]");
    fsc_filter_set_destroy(set);
}

static void the_schema_has_the_loaded_filters(void **state)
{
    (void)state;
    fsc_filter_set *set = set_of(second_version);
    fsc_text text;
    assert_int_equal(fsc_config_schema_with(set, &text, NULL), FSC_OK);
    assert_non_null(strstr(text.bytes, "\"const\": \"mine\""));
    assert_non_null(strstr(text.bytes, "\"extra\": {"));
    fsc_text_destroy(&text);
    fsc_filter_set_destroy(set);
}

static void assert_result(const char *text, fsc_format given, fsc_format made)
{
    fsc_filter_set *set = set_of(text);
    fsc_chain *chain = NULL;
    const fsc_frame source = {.width = 4, .height = 3, .format = given};
    fsc_result result = {.size = sizeof result};
    assert_int_equal(fsc_chain_parse_with(set, "mine", &chain, NULL), FSC_OK);
    assert_int_equal(fsc_describe_result(chain, &source, NULL, &result, NULL), FSC_OK);
    assert_int_equal(result.format, made);
    assert_int_equal(fsc_chain_halo(chain, 0), FSC_HALO_WHOLE_FRAME);
    fsc_chain_destroy(chain);
    fsc_filter_set_destroy(set);
}

static void a_raw_kernel_sets_the_results_format(void **state)
{
    (void)state;
    const fsc_format deep_grey = fsc_format_of(FSC_LAYOUT_GREY, FSC_SAMPLE_U16);
    assert_result("// reach: 1\n__global__ void k(int w, int h, uchar4 *a, float *b) {}", deep_grey,
                  fsc_format_of(FSC_LAYOUT_GREY, FSC_SAMPLE_F32));
    assert_result("__global__ void k(int w, int h, float *a, uchar4 *b) {}", FSC_FORMAT_RGBA8,
                  FSC_FORMAT_RGBA8);
    assert_result(second_version, deep_grey, fsc_format_of(FSC_LAYOUT_RGBA, FSC_SAMPLE_U16));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_new_functions_know_a_loaded_filter),
        cmocka_unit_test(a_new_version_keeps_values_by_name),
        cmocka_unit_test(the_host_is_asked_only_for_a_safe_name_that_is_missing),
        cmocka_unit_test(a_config_keeps_a_chain_that_is_unavailable),
        cmocka_unit_test(a_fault_that_no_filter_could_mend_still_fails_the_config),
        cmocka_unit_test(saving_keeps_or_replaces_an_unavailable_chain),
        cmocka_unit_test(the_schema_has_the_loaded_filters),
        cmocka_unit_test(a_raw_kernel_sets_the_results_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
