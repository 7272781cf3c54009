/* A frame shared among devices comes out as it does on one. */
#include "pictures.h"

#include <stdio.h>

enum { WIDTH = 29 };

/* 11 rows on 7 devices are bands of one or two rows, and 3 rows leave some devices with none. */
static const int heights[] = {1, 3, 11, 90};

static const char *const chains[] = {
    "box=3:iterations=3,sobel,dilate=2",
    "gaussian=1,canny,dilate=2,invert",
    "invert,equalize,levels=2,box=2,clahe,threshold=otsu=true,median",
    "box=2:enabled=false,canny=enabled=false",
    "convolve=kernel=1/0/0/0/0/0/0,open=2:shape=ellipse",
};

static void check_run(fsc_context *context, const fsc_chain *chain, int height, int variant)
{
    fsc_frame source = picture_random(WIDTH, height, (unsigned)height, variant % 2);
    source.origin = variant == 1 ? FSC_ORIGIN_BOTTOM : FSC_ORIGIN_TOP;
    fsc_result described = {.size = sizeof described};
    if (fsc_describe_result(chain, &source, NULL, &described, NULL) != FSC_OK) {
        fsc_frame_destroy(&source);
        return; /* such as a crop that misses so small an image */
    }
    fsc_frame expected = picture_filtered(chain, &source);
    fsc_frame result = picture_blank(described.width, described.height);
    if (variant < 2 || described.width != WIDTH || described.height != height) {
        assert_ok(fsc_run(context, chain, &source, &result, NULL, &error));
    } else {
        fsc_frame frame;
        assert_ok(
            fsc_frame_create(context, WIDTH, height, fsc_context_memory(context), &frame, &error));
        assert_ok(fsc_run(context, NULL, &source, &frame, NULL, &error));
        assert_ok(fsc_run(context, chain, &frame, &frame, NULL, &error));
        assert_ok(fsc_run(context, NULL, &frame, &result, NULL, &error));
        fsc_frame_destroy(&frame);
    }
    if (!pictures_equal(&result, &expected) || result.opaque != described.opaque) {
        char spec[400];
        fsc_chain_format(chain, spec, sizeof spec);
        fail_msg("%s differs at %dx%d, variant %d, on %s", spec, WIDTH, height, variant,
                 fsc_context_name(context));
    }
    fsc_frame_destroy(&source);
    fsc_frame_destroy(&expected);
    fsc_frame_destroy(&result);
}

/* The variants take turns: apart or in place, transparent or opaque, either row first. */
static void check_chain(fsc_context *context, const fsc_chain *chain)
{
    static int turn;
    for (size_t index = 0; index < sizeof heights / sizeof *heights; index++) {
        check_run(context, chain, heights[index], turn++ % 4);
    }
    turn++;
}

/* The defaults, and then each parameter in turn at other values. */
static void check_filter(fsc_context *context, const fsc_filter *filter)
{
    fsc_chain *chain = chain_from(filter->name);
    check_chain(context, chain);
    for (int index = 0; index < filter->parameter_count; index++) {
        const fsc_parameter *parameter = fsc_filter_parameter(filter, index);
        bool counted =
            parameter->type == FSC_PARAMETER_CHOICE || parameter->type == FSC_PARAMETER_BOOLEAN;
        double value = counted ? parameter->maximum : parameter->initial + 4 * parameter->step;
        if (parameter->type != FSC_PARAMETER_MATRIX &&
            fsc_chain_set(chain, 0, parameter->name, value, NULL) == FSC_OK) {
            check_chain(context, chain);
        }
    }
    fsc_chain_destroy(chain);
}

static void check_devices(const char *devices)
{
    fsc_context *context = context_on(devices);
    assert_true(fsc_context_device_count(context) > 1);
    for (int index = 0; index < fsc_filter_count(); index++) {
        check_filter(context, fsc_filter_at(index));
    }
    for (size_t index = 0; index < sizeof chains / sizeof *chains; index++) {
        fsc_chain *chain = chain_from(chains[index]);
        check_chain(context, chain);
        check_chain(context, chain);
        fsc_chain_destroy(chain);
    }
    fsc_context_destroy(context);
}

static void on_cpus(void **state)
{
    (void)state;
    check_devices("cpu,cpu");
    check_devices("cpu,cpu,cpu,cpu,cpu,cpu,cpu");
}

static void on_one_gpu_listed_twice_and_with_the_cpu(void **state)
{
    (void)state;
    if (!has_gpu()) {
        skip();
    }
    check_devices("cuda:0,cuda:0");
    check_devices("cpu,cuda:0,cuda:0,cpu,cuda:0");
}

static void on_two_gpus(void **state)
{
    (void)state;
    int count = 0;
    if (fsc_device_count(&count, NULL) != FSC_OK || count < 2) {
        skip();
    }
    check_devices("cuda:1,cuda:0");
}

static void a_range_of_stages_runs_alone(void **state)
{
    (void)state;
    fsc_context *context = context_on("cpu,cpu,cpu");
    fsc_chain *chain = chain_from("invert,box=2,equalize,sobel");
    fsc_chain *middle = chain_from("box=2,equalize");
    fsc_frame frame = picture_random(WIDTH, 40, 3, true);
    fsc_frame expected = picture_filtered(middle, &frame);
    fsc_run_options options = {.size = sizeof options, .first_stage = 1, .stage_count = 2};
    assert_ok(fsc_run(context, chain, &frame, &frame, &options, &error));
    assert_true(pictures_equal(&frame, &expected));
    fsc_frame_destroy(&frame);
    fsc_frame_destroy(&expected);
    fsc_chain_destroy(chain);
    fsc_chain_destroy(middle);
    fsc_context_destroy(context);
}

static void frames_may_overlap(void **state)
{
    (void)state;
    fsc_context *context = context_on("cpu,cpu,cpu");
    fsc_chain *chain = chain_from("box=2");
    for (int down = 0; down < 2; down++) {
        fsc_frame whole = picture_random(WIDTH, 60, 4, true);
        fsc_frame source;
        fsc_frame destination;
        assert_ok(fsc_frame_crop(&whole, 0, down ? 0 : 15, WIDTH, 45, &source, &error));
        assert_ok(fsc_frame_crop(&whole, 0, down ? 15 : 0, WIDTH, 45, &destination, &error));
        fsc_frame expected = picture_filtered(chain, &source);
        assert_ok(fsc_run(context, chain, &source, &destination, NULL, &error));
        assert_true(pictures_equal(&destination, &expected));
        fsc_frame_destroy(&whole);
        fsc_frame_destroy(&expected);
    }
    fsc_chain_destroy(chain);
    fsc_context_destroy(context);
}

static void on_the_list_given(void **state)
{
    check_devices(*state);
}

/* With an argument, only that list of devices is tested. */
int main(int count, char **arguments)
{
    if (count > 1) {
        const struct CMUnitTest given[] = {
            cmocka_unit_test_prestate(on_the_list_given, arguments[1])};
        return cmocka_run_group_tests(given, NULL, NULL) != 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_cpus),
        cmocka_unit_test(on_one_gpu_listed_twice_and_with_the_cpu),
        cmocka_unit_test(on_two_gpus),
        cmocka_unit_test(a_range_of_stages_runs_alone),
        cmocka_unit_test(frames_may_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
