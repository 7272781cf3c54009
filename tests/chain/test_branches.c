/* The names that join stages: reading and writing them, and keeping them valid through edits. */
#include <filterscope/filter_set.h>

#include <math.h>
#include <stdio.h>

#include "support.h"

#define BAND_PASS                                                                                  \
    "gaussian=sigma=1:as=fine,gaussian=sigma=4:from=source,combine=mode=difference:with=fine"

static fsc_error error;

static void names_read_as_they_are_typed(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"gaussian=1:as=fine,gaussian=4:from=source,combine=difference:with=fine", BAND_PASS},
        {"combine=divide:flat", "combine=mode=divide:with=flat"},
        {" invert : AS = Dark , mask:with=dark", "invert=as=Dark,mask=with=dark"},
        {"box=enabled=false:as=a-1,sobel=from=a-1:as=", "box=enabled=false:as=a-1,sobel=from=a-1"},
    };
    for (size_t index = 0; index < COUNT(cases); index++) {
        fsc_chain *chain = chain_of(cases[index][0]);
        assert_spec(chain, cases[index][1]);
        fsc_text json;
        assert_int_equal(fsc_config_format("one", chain, &json, NULL), FSC_OK);
        fsc_config *config = config_of(json.bytes, NULL);
        assert_true(fsc_chain_equal(fsc_config_chain(config, 0), chain));
        fsc_config_destroy(config);
        fsc_text_destroy(&json);
        fsc_chain_destroy(chain);
    }
}

static void wrong_names_are_refused_with_their_stage(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"box:as=a,sobel:as=A", "stage 2 (sobel): as=A repeats the name of stage 1 (box)"},
        {"box:as=source", "stage 1 (box): as=source repeats the name of the untouched image"},
        {"invert,mask:with=b,box:as=b", "stage 2 (mask): with=b names stage 3 (box), but only"},
        {"box:as=b:from=b", "stage 1 (box): from=b names stage 1 (box), but only an earlier"},
        {"box:with=source", "stage 1 (box): it has one input"},
        {"box:as=my blur", "stage 1 (box): as must be a name of up to 32"},
        {"box:from=123456789012345678901234567890123", "from must be a name of up to 32"},
        {"mask:from=a:with=b,mask:from=c:with=d,mask:from=e:with=f,mask:from=g:with=h,box:from=i",
         "stage 5 (box): a chain may name at most 8 images"},
    };
    for (size_t index = 0; index < COUNT(cases); index++) {
        fsc_chain *chain = NULL;
        assert_int_equal(fsc_chain_parse(cases[index][0], &chain, &error), FSC_ERROR_CONFIG);
        assert_says(&error, cases[index][1]);
    }
}

static void a_config_gives_the_line_of_a_wrong_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{\"filter\": \"box\", \"from\": \"late\"}",
         "line 3: chain \"c\", stage 2 (box): from=late"},
        {"{\"filter\": \"box\", \"as\": 1}",
         "line 3: chain \"c\", stage 2 (box): as must be a name in"},
    };
    for (size_t index = 0; index < COUNT(cases); index++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "{\"chains\": {\"c\": [\n{\"filter\": \"invert\"},\n%s,\n"
                       "{\"filter\": \"sobel\", \"as\": \"late\"}]}}",
                       cases[index][0]);
        fsc_config *config = NULL;
        assert_int_equal(fsc_config_parse(text, strlen(text), "file", &config, &error),
                         FSC_ERROR_CONFIG);
        assert_says(&error, cases[index][1]);
    }
}

static void feeders_and_inputs_follow_the_names(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of("box:as=a,blend:from=dark:with=A,mask:enabled=false:with=unused,"
                                "combine:with=flat,combine:with=DARK,mask");
    static const int wanted[][2] = {{FSC_FEEDER_SOURCE, FSC_FEEDER_NONE},
                                    {FSC_FEEDER_INPUT, 0},
                                    {1, FSC_FEEDER_INPUT},
                                    {2, FSC_FEEDER_INPUT},
                                    {3, FSC_FEEDER_INPUT},
                                    {4, FSC_FEEDER_SOURCE},
                                    {FSC_FEEDER_NONE, FSC_FEEDER_NONE}};
    for (int stage = 0; stage < (int)COUNT(wanted); stage++) {
        assert_int_equal(fsc_chain_feeder(chain, stage, FSC_PORT_FROM), wanted[stage][0]);
        assert_int_equal(fsc_chain_feeder(chain, stage, FSC_PORT_WITH), wanted[stage][1]);
    }
    assert_string_equal(fsc_chain_input_name(chain, 0), "dark");
    assert_string_equal(fsc_chain_input_name(chain, 1), "flat");
    assert_null(fsc_chain_input_name(chain, 2));
    assert_string_equal(fsc_chain_get_name(chain, 0, "from"), "");
    assert_null(fsc_chain_get_name(chain, 0, "with"));
    assert_null(fsc_chain_get_name(chain, 0, "radius"));
    assert_true(isnan(fsc_chain_get(chain, 0, "as")));
    assert_int_equal(fsc_chain_set(chain, 0, "as", 0, &error), FSC_ERROR_CONFIG);
    fsc_chain_destroy(chain);
}

static void a_refused_name_leaves_each_reader_its_spelling(void **state)
{
    (void)state;
    static const char spec[] = "box=as=soft,sobel=as=edges:from=Soft,blend=with=SOFT";
    fsc_chain *chain = chain_of(spec);
    assert_int_equal(fsc_chain_set_text(chain, 0, "as", "edges", &error), FSC_ERROR_CONFIG);
    assert_spec(chain, spec);
    fsc_chain_destroy(chain);
}

static void a_loaded_filter_is_given_a_name_that_can_be_read_back(void **state)
{
    (void)state;
    static const char code[] = "pixel filter(image in, int x, int y) { return at(in, x, y); }";
    fsc_filter_set *set = NULL;
    assert_int_equal(fsc_filter_set_create(NULL, &set, &error), FSC_OK);
    assert_int_equal(fsc_filter_set_load(set, "größe.cu", code, strlen(code), NULL, &error),
                     FSC_OK);
    assert_int_equal(fsc_filter_set_load(set, "source.cu", code, strlen(code), NULL, &error),
                     FSC_OK);
    fsc_chain *chain = chain_of("none");
    assert_int_equal(fsc_chain_append_with(set, chain, "größe,source,box,blend", &error), FSC_OK);
    assert_int_equal(fsc_chain_connect(chain, 3, FSC_PORT_FROM, 0, &error), FSC_OK);
    assert_int_equal(fsc_chain_connect(chain, 3, FSC_PORT_WITH, 1, &error), FSC_OK);
    assert_spec(chain, "größe=as=stage,source=as=source2,box,blend=with=source2:from=stage");
    fsc_chain_destroy(chain);
    fsc_filter_set_destroy(set);
}

static void connecting_invents_the_names(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of("box,box,sobel,combine");
    assert_int_equal(fsc_chain_connect(chain, 3, FSC_PORT_WITH, 1, &error), FSC_OK);
    assert_int_equal(fsc_chain_connect(chain, 2, FSC_PORT_FROM, 0, &error), FSC_OK);
    assert_int_equal(fsc_chain_connect(chain, 1, FSC_PORT_FROM, FSC_FEEDER_SOURCE, &error), FSC_OK);
    assert_spec(chain, "box=as=box2,box=as=box:from=source,sobel=from=box2,combine=with=box");
    assert_int_equal(fsc_chain_connect(chain, 3, FSC_PORT_WITH, FSC_FEEDER_SOURCE, &error), FSC_OK);
    assert_int_equal(fsc_chain_connect(chain, 2, FSC_PORT_FROM, 1, &error), FSC_OK);
    assert_int_equal(fsc_chain_connect(chain, 2, FSC_PORT_FROM, 2, &error), FSC_ERROR_ARGUMENT);
    assert_int_equal(fsc_chain_connect(chain, 2, FSC_PORT_WITH, 0, &error), FSC_ERROR_ARGUMENT);
    assert_int_equal(fsc_chain_connect(NULL, 0, FSC_PORT_FROM, -1, &error), FSC_ERROR_ARGUMENT);
    assert_spec(chain, "box=as=box2,box=as=box:from=source,sobel,combine");
    fsc_chain_destroy(chain);
}

static void readers_follow_a_new_name(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of("box:as=a,sobel:as=b,blend:from=a:with=a");
    assert_int_equal(fsc_chain_set_text(chain, 0, "as", "soft", &error), FSC_OK);
    assert_int_equal(fsc_chain_set_text(chain, 0, "as", "b", &error), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_chain_set_text(chain, 1, "from", "b", &error), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_chain_append(chain, "invert,box:as=soft", &error), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_chain_set_text(chain, 0, "as", "", &error), FSC_ERROR_CONFIG);
    assert_says(&error, "stage 3 (blend) reads it by the name soft");
    assert_spec(chain, "box=as=soft,sobel=as=b,blend=with=soft:from=soft");
    fsc_chain_destroy(chain);
}

static void a_removed_stage_leaves_its_input_to_its_readers(void **state)
{
    (void)state;
    static const struct {
        const char *before;
        int stage;
        const char *after;
    } cases[] = {
        {"box:as=a,sobel,blend:with=a", 0, "sobel,blend=with=source"},
        {"median,box:as=a,sobel,blend:with=a", 1, "median=as=a,sobel,blend=with=a"},
        {"median:as=m,box:as=a,sobel,blend:with=a", 1, "median=as=m,sobel,blend=with=m"},
        {"median,box:as=a:from=flat,sobel,blend:with=a", 1,
         "median,sobel=from=flat,blend=with=flat"},
        {"median,box:from=source,sobel:from=flat", 1, "median,sobel=from=flat"},
        {"median,box:from=source", 1, "median"},
    };
    for (size_t index = 0; index < COUNT(cases); index++) {
        fsc_chain *chain = chain_of(cases[index].before);
        assert_int_equal(fsc_chain_remove(chain, cases[index].stage, &error), FSC_OK);
        assert_spec(chain, cases[index].after);
        fsc_chain_destroy(chain);
    }
}

static void a_move_says_what_it_would_break(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of(BAND_PASS);
    for (int from = 0; from <= 2; from += 2) {
        assert_int_equal(fsc_chain_move(chain, from, 2 - from, &error), FSC_ERROR_CONFIG);
        assert_says(&error, "stage 3 (combine) reads stage 1 (gaussian), so it must stay after it");
    }
    assert_int_equal(fsc_chain_move(chain, 1, 1, &error), FSC_OK);
    assert_spec(chain, BAND_PASS);
    assert_int_equal(fsc_chain_move(chain, 0, 1, &error), FSC_OK);
    assert_int_equal(fsc_chain_feeder(chain, 2, FSC_PORT_WITH), 1);
    fsc_chain_destroy(chain);
}

/* A Gaussian reaches further on deep samples, so its halo shows which type it reads. */
static void halos_follow_the_branches(void **state)
{
    (void)state;
    fsc_chain *chain =
        chain_of("convert=16:as=deep,gaussian=2:from=source,blend:with=deep,gaussian=2");
    assert_int_equal(fsc_chain_halo(chain, 1), 6);
    assert_int_equal(fsc_chain_halo(chain, 3), 8);
    fsc_chain_destroy(chain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_read_as_they_are_typed),
        cmocka_unit_test(wrong_names_are_refused_with_their_stage),
        cmocka_unit_test(a_config_gives_the_line_of_a_wrong_name),
        cmocka_unit_test(feeders_and_inputs_follow_the_names),
        cmocka_unit_test(a_refused_name_leaves_each_reader_its_spelling),
        cmocka_unit_test(a_loaded_filter_is_given_a_name_that_can_be_read_back),
        cmocka_unit_test(connecting_invents_the_names),
        cmocka_unit_test(readers_follow_a_new_name),
        cmocka_unit_test(a_removed_stage_leaves_its_input_to_its_readers),
        cmocka_unit_test(a_move_says_what_it_would_break),
        cmocka_unit_test(halos_follow_the_branches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
