#include <math.h>

#include "support.h"

static void specs_read_as_written(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"none", "none"},
        {"box=radius=4:iterations=2,sobel", "box=radius=4:iterations=2,sobel"},
        {"box=4", "box=radius=4"},
        {"box=4:2", "box=radius=4:iterations=2"},
        {"box=1", "box"},
        {"box=4.0", "box=radius=4"},
        {" BOX = Radius = 4 : BORDER = Replicate ,\n sobel ",
         "box=radius=4:border=replicate,sobel"},
        {"sobel=rgb:enabled=false", "sobel=mode=rgb:enabled=false"},
        {"invert=enabled=FALSE", "invert=enabled=false"},
        {"gaussian=.1", "gaussian=sigma=0.1"},
        {"gaussian=0.30000000000000004", "gaussian=sigma=0.30000000000000004"},
        {"threshold=otsu=true", "threshold=otsu=true"},
        {"levels=white=5:black=4", "levels=black=4:white=5"},
        {"convolve=bias=-0", "convolve"},
        {"convolve=kernel=1 2 1/2 4 2/1 2 1:divisor=16",
         "convolve=kernel=1 2 1/2 4 2/1 2 1:divisor=16"},
        {"convolve=-1 / 0.5 / +1e1", "convolve=kernel=-1/0.5/10"},
    };
    for (size_t index = 0; index < COUNT(cases); index++) {
        fsc_chain *chain = chain_of(cases[index][0]);
        assert_spec(chain, cases[index][1]);
        fsc_chain_destroy(chain);
    }
}

static void wrong_specs_name_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "stage 1 names no filter"},
        {"box,", "stage 2 names no filter"},
        {"objects=50:20", "max_area (20) must not be below min_area (50)"},
        {"box,gausian", "stage 2: unknown filter \"gausian\"; did you mean \"gaussian\"?"},
        {"gaussian_blur", "did you mean \"gaussian\"?"},
        {"greyscale", "did you mean \"grayscale\"?"},
        {"box=raduis=2", "stage 1 (box): unknown parameter \"raduis\"; did you mean \"radius\"?"},
        {"box=128", "radius must be a whole number from 0 to 127, not 128"},
        {"box=1.5", "not 1.5"},
        {"box=", "not \"\""},
        {"box=0x10", "not \"0x10\""},
        {"box=4px", "not \"4px\""},
        {"gaussian=nan", "sigma must be a number from 0.1 to 40, not \"nan\""},
        {"gaussian=1e999", "not 1e999"},
        {"gaussian=1,5", "write 1.5"},
        {"box=2:radius=3", "radius is given twice"},
        {"box=iterations=2:3", "needs a name too"},
        {"invert=1", "no parameter left to take \"1\""},
        {"threshold=otsu", "as in otsu=true"},
        {"threshold=otsu=1", "otsu must be true or false"},
        {"erode=shape=elipse", "did you mean \"ellipse\"?"},
        {"levels=black=9:white=9", "black"},
        {"convolve=divisor=0", "divisor"},
        {"convolve=1 2", "odd number of rows and of columns, up to 15, not 1 by 2"},
        {"convolve=1 2 1/1/1 2 1", "row 1 has 3 and row 2 has 1"},
        {"convolve=1/", "row 2 of kernel is empty"},
        {"convolve=1001", "from -1000 to 1000, not 1001"},
        {"convolve=1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", "at most 15 rows and 15 columns"},
        {"convolve=1/1/1/1/1/1/1/1/1/1/1/1/1/1/1/1/1", "at most 15 rows and 15 columns"},
    };
    for (size_t index = 0; index < COUNT(cases); index++) {
        fsc_chain *chain = NULL;
        fsc_error error;
        assert_int_equal(fsc_chain_parse(cases[index][0], &chain, &error), FSC_ERROR_CONFIG);
        assert_says(&error, cases[index][1]);
        assert_null(chain);
        assert_int_equal(fsc_chain_parse(cases[index][0], &chain, NULL), FSC_ERROR_CONFIG);
    }
}

static void assert_survives_as_text(const fsc_chain *chain)
{
    char spec[256];
    fsc_chain_format(chain, spec, sizeof spec);
    fsc_chain *again = chain_of(spec);
    assert_true(fsc_chain_equal(chain, again));
    fsc_chain_destroy(again);

    fsc_text json;
    assert_int_equal(fsc_config_format("name", chain, &json, NULL), FSC_OK);
    fsc_config *config = config_of(json.bytes, "written");
    assert_true(fsc_chain_equal(chain, fsc_config_chain(config, 0)));
    fsc_config_destroy(config);
    fsc_text_destroy(&json);
}

static void every_parameter_keeps_its_range(void **state)
{
    (void)state;
    for (int index = 0; index < fsc_filter_count(); index++) {
        const fsc_filter *filter = fsc_filter_at(index);
        for (int key = 0; key < filter->parameter_count; key++) {
            fsc_chain *chain = chain_of(filter->name);
            const fsc_parameter *parameter = fsc_chain_parameter(chain, 0, key);
            const double outside[] = {nextafter(parameter->minimum, -INFINITY),
                                      nextafter(parameter->maximum, INFINITY), NAN};
            for (size_t at = 0; at < COUNT(outside); at++) {
                assert_int_equal(fsc_chain_set(chain, 0, parameter->name, outside[at], NULL),
                                 FSC_ERROR_CONFIG);
            }
            assert_spec(chain, filter->name);
            const double ends[] = {parameter->minimum, parameter->maximum};
            int accepted = 0;
            for (size_t at = 0; at < COUNT(ends); at++) {
                if (fsc_chain_set(chain, 0, parameter->name, ends[at], NULL) == FSC_OK) {
                    assert_true(fsc_chain_get(chain, 0, parameter->name) == ends[at]);
                    assert_survives_as_text(chain);
                    accepted++;
                }
            }
            assert_true(accepted > 0 || parameter->type == FSC_PARAMETER_MATRIX);
            fsc_chain_destroy(chain);
        }
    }
}

static void edits_apply_to_one_chain(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of("box,sobel");
    fsc_chain *clone = NULL;
    assert_int_equal(fsc_chain_clone(chain, &clone, NULL), FSC_OK);
    assert_int_equal(fsc_chain_insert(chain, 1, "Convolve", NULL), FSC_OK);
    assert_int_equal(fsc_chain_append(chain, "invert,median=2", NULL), FSC_OK);
    assert_spec(chain, "box,convolve,sobel,invert,median=radius=2");
    assert_int_equal(fsc_chain_move(chain, 0, 3, NULL), FSC_OK);
    assert_int_equal(fsc_chain_move(chain, 4, 1, NULL), FSC_OK);
    assert_int_equal(fsc_chain_remove(chain, 2, NULL), FSC_OK);
    assert_int_equal(fsc_chain_enable(chain, 2, false, NULL), FSC_OK);
    assert_int_equal(fsc_chain_set_text(chain, 3, "radius", "9", NULL), FSC_OK);
    const fsc_matrix matrix = {1, 3, {1, 0.25, -1, 77}};
    assert_int_equal(fsc_chain_set_matrix(chain, 0, "kernel", &matrix, NULL), FSC_OK);
    assert_spec(chain,
                "convolve=kernel=1 0.25 -1,median=radius=2,invert=enabled=false,box=radius=9");
    assert_survives_as_text(chain);
    assert_int_equal(fsc_chain_get_matrix(chain, 0, "kernel")->columns, 3);
    assert_false(fsc_chain_equal(chain, clone));
    assert_spec(clone, "box,sobel");
    fsc_chain_destroy(chain);
    fsc_chain_destroy(clone);
}

static void a_failed_edit_changes_nothing(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of("levels=white=100");
    assert_int_equal(fsc_chain_set(chain, 0, "black", 100, NULL), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_chain_append(chain, "sobel,nonsense", NULL), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_chain_insert(chain, 0, "nonsense", NULL), FSC_ERROR_CONFIG);
    assert_int_equal(fsc_chain_insert(chain, 2, "box", NULL), FSC_ERROR_ARGUMENT);
    assert_int_equal(fsc_chain_remove(chain, 1, NULL), FSC_ERROR_ARGUMENT);
    assert_int_equal(fsc_chain_move(chain, 0, -1, NULL), FSC_ERROR_ARGUMENT);
    assert_int_equal(fsc_chain_set_text(chain, 0, "gamma", NULL, NULL), FSC_ERROR_ARGUMENT);
    assert_int_equal(fsc_chain_set(NULL, 0, "gamma", 1, NULL), FSC_ERROR_ARGUMENT);
    assert_spec(chain, "levels=white=100");
    assert_true(isnan(fsc_chain_get(chain, 0, "radius")));
    assert_true(isnan(fsc_chain_get(chain, 1, "gamma")));
    assert_null(fsc_chain_get_matrix(chain, 0, "gamma"));
    fsc_chain_destroy(chain);
}

static void a_chain_stops_at_64_stages(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of("none");
    for (int stage = 0; stage < FSC_MAX_STAGES; stage++) {
        assert_int_equal(fsc_chain_append(chain, "invert", NULL), FSC_OK);
    }
    fsc_error error;
    assert_int_equal(fsc_chain_insert(chain, 0, "invert", &error), FSC_ERROR_CONFIG);
    assert_says(&error, "at most 64 stages");
    assert_int_equal(fsc_chain_length(chain), FSC_MAX_STAGES);
    fsc_chain_destroy(chain);
}

static void halos_follow_the_values(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of("box=3:2,invert,equalize,box=9:enabled=false");
    const int halos[] = {6, 0, FSC_HALO_WHOLE_FRAME, 0};
    for (int stage = 0; stage < (int)COUNT(halos); stage++) {
        assert_int_equal(fsc_chain_halo(chain, stage), halos[stage]);
    }
    fsc_chain_destroy(chain);
}

static void formatting_writes_what_fits(void **state)
{
    (void)state;
    fsc_chain *chain = chain_of("box=4,sobel");
    char text[6];
    assert_int_equal(fsc_chain_format(chain, NULL, 0), strlen("box=radius=4,sobel"));
    assert_int_equal(fsc_chain_format(chain, text, sizeof text), strlen("box=radius=4,sobel"));
    assert_string_equal(text, "box=r");
    assert_int_equal(fsc_chain_format_stage(chain, 1, text, sizeof text), 5);
    assert_string_equal(text, "sobel");
    fsc_chain_destroy(chain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(specs_read_as_written),
        cmocka_unit_test(wrong_specs_name_the_cause),
        cmocka_unit_test(every_parameter_keeps_its_range),
        cmocka_unit_test(edits_apply_to_one_chain),
        cmocka_unit_test(a_failed_edit_changes_nothing),
        cmocka_unit_test(a_chain_stops_at_64_stages),
        cmocka_unit_test(halos_follow_the_values),
        cmocka_unit_test(formatting_writes_what_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
