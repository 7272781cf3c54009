/* What the API says of formats and units, on frames small enough to work out by hand. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <filterscope/filterscope.h>
#include <math.h>
#include <string.h>

static fsc_context *context;
static fsc_error error;

static fsc_frame row_of(void *pixels, int width, fsc_format format)
{
    return (fsc_frame){
        pixels, (size_t)width * fsc_format_pixel_bytes(format), width, 1, format, .opaque = false};
}

static fsc_chain *parsed(const char *spec)
{
    fsc_chain *chain = NULL;
    assert_int_equal(fsc_chain_parse(spec, &chain, &error), FSC_OK);
    return chain;
}

static void run(const char *spec, fsc_frame source, fsc_frame destination, fsc_run_options options)
{
    fsc_chain *chain = parsed(spec);
    options.size = sizeof options;
    assert_int_equal(fsc_run(context, chain, &source, &destination, &options, &error), FSC_OK);
    fsc_chain_destroy(chain);
}

static void values_are_scaled_only_when_asked(void **state)
{
    (void)state;
    uint16_t twelve_bits[] = {0, 2048, 4095, 5000};
    uint16_t deep[4];
    uint8_t bytes[4];
    const fsc_frame source = row_of(twelve_bits, 4, FSC_FORMAT_GREY16);
    fsc_run_options options = {.source_units.range = {0, 4095}};
    run("none", source, row_of(deep, 4, FSC_FORMAT_GREY16), options);
    assert_memory_equal(deep, twelve_bits, sizeof deep);
    run("invert", source, row_of(deep, 4, FSC_FORMAT_GREY16), options);
    assert_memory_equal(deep, ((uint16_t[]){4095, 2047, 0, 0}), sizeof deep);
    run("none", source, row_of(bytes, 4, FSC_FORMAT_GREY8), options);
    assert_memory_equal(bytes, ((uint8_t[]){0, 128, 255, 255}), sizeof bytes);
    run("threshold=127.6", source, row_of(bytes, 4, FSC_FORMAT_GREY8), options);
    assert_memory_equal(bytes, ((uint8_t[]){0, 0, 255, 255}), sizeof bytes);
    options.destination_range = (fsc_range){0, 65535};
    run("none", source, row_of(deep, 4, FSC_FORMAT_GREY16), options);
    assert_memory_equal(deep, ((uint16_t[]){0, 32776, 65535, 65535}), sizeof deep);
}

static void linear_light_is_encoded_when_it_becomes_whole(void **state)
{
    (void)state;
    float light[] = {0.18F, 2, NAN, -1};
    uint8_t bytes[4];
    run("none", row_of(light, 4, FSC_FORMAT_GREY32F), row_of(bytes, 4, FSC_FORMAT_GREY8),
        (fsc_run_options){.source_units.linear = true});
    assert_memory_equal(bytes, ((uint8_t[]){118, 255, 0, 0}), sizeof bytes);
}

static void a_result_is_described_before_any_work(void **state)
{
    (void)state;
    static const struct {
        const char *spec;
        fsc_format source;
        fsc_format result;
        float white;
    } cases[] = {{"box", FSC_FORMAT_BGR16, FSC_FORMAT_RGBA16, 1000},
                 {"sobel", FSC_FORMAT_PLANAR_RGB32F, FSC_FORMAT_GREY32F, 1000},
                 {"sobel", FSC_FORMAT_RGBA16, FSC_FORMAT_RGBA16, 1000},
                 {"canny,dilate", FSC_FORMAT_RGB16, FSC_FORMAT_GREY8, 255},
                 {"range,convert=float", FSC_FORMAT_GREY16, FSC_FORMAT_GREY32F, 1}};
    const fsc_run_options options = {.size = sizeof options, .source_units.range = {0, 1000}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        fsc_chain *chain = parsed(cases[index].spec);
        const fsc_frame source = row_of(NULL, 7, cases[index].source);
        fsc_result result = {.size = sizeof result};
        assert_int_equal(fsc_describe_result(chain, &source, &options, &result, &error), FSC_OK);
        assert_int_equal(result.format, cases[index].result);
        assert_true(result.units.range.white == cases[index].white);
        fsc_chain_destroy(chain);
    }
}

static int pass_count(const char *spec, fsc_format from, fsc_format to)
{
    fsc_chain *chain = parsed(spec);
    const fsc_frame frames[] = {row_of(NULL, 8, from), row_of(NULL, 8, to)};
    int count = 0;
    assert_int_equal(
        fsc_explain_run(context, chain, frames, frames + 1, NULL, NULL, 0, &count, &error), FSC_OK);
    fsc_chain_destroy(chain);
    return count;
}

static void frames_are_rearranged_only_for_tuned_code(void **state)
{
    (void)state;
    assert_int_equal(pass_count("sobel", FSC_FORMAT_GREY16, FSC_FORMAT_GREY16), 1);
    assert_int_equal(pass_count("box,invert", FSC_FORMAT_GREY8, FSC_FORMAT_RGBA8), 1);
    assert_int_equal(pass_count("invert", FSC_FORMAT_BGR16, FSC_FORMAT_PLANAR_RGB16), 1);
    assert_int_equal(pass_count("box,median", FSC_FORMAT_PLANAR_RGB32F, FSC_FORMAT_PLANAR_RGB32F),
                     2);
    assert_int_equal(pass_count("box,median", FSC_FORMAT_RGB16, FSC_FORMAT_RGBA8), 4);
}

static void statistics_leave_out_what_is_not_data(void **state)
{
    (void)state;
    float values[] = {NAN, 4, -9999, -2, INFINITY, 1, 3};
    const fsc_units units = {{-2, 4}, -9999, true, false};
    const fsc_frame frame = row_of(values, 7, FSC_FORMAT_GREY32F);
    fsc_range found;
    assert_int_equal(fsc_frame_percentiles(context, &frame, &units, 0, 70, &found, &error), FSC_OK);
    assert_true(found.black == -2 && found.white == 3);
    fsc_histogram counts;
    const uint32_t wanted[256] = {[0] = 1, [128] = 1, [212] = 1, [255] = 1};
    assert_int_equal(fsc_frame_histogram_in(context, &frame, &units, &counts, &error), FSC_OK);
    assert_memory_equal(counts.luma, wanted, sizeof wanted);
    assert_true(counts.clipped_low == 1 && counts.clipped_high == 1);
    const fsc_frame nothing = row_of(values, 1, FSC_FORMAT_GREY32F);
    assert_int_equal(fsc_frame_percentiles(context, &nothing, NULL, 0, 100, &found, &error),
                     FSC_OK);
    assert_true(found.black == 0 && found.white == 0);
}

/* The two ends of the data must reach black and white, whatever the hole has become. */
static void no_data_follows_the_values(void **state)
{
    (void)state;
    const char *const specs[] = {"normalize", "invert,normalize,invert", "convert=float,normalize",
                                 "grayscale,normalize"};
    uint16_t values[] = {0, 1000, 3000};
    uint8_t bytes[3];
    for (size_t index = 0; index < sizeof specs / sizeof *specs; index++) {
        run(specs[index], row_of(values, 3, FSC_FORMAT_GREY16), row_of(bytes, 3, FSC_FORMAT_GREY8),
            (fsc_run_options){.source_units.has_no_data = true});
        assert_memory_equal(bytes, ((uint8_t[]){0, 0, 255}), sizeof bytes);
    }
}

static void a_chain_suits_signed_samples(void **state)
{
    (void)state;
    float values[] = {-100, -100, -100, 20000};
    uint8_t bytes[4];
    const fsc_frame source = row_of(values, 4, FSC_FORMAT_GREY32F);
    const fsc_run_options options = {.source_units.range = {-32768, 32767}};
    run("sobel,threshold=50", source, row_of(bytes, 4, FSC_FORMAT_GREY8), options);
    assert_memory_equal(bytes, ((uint8_t[]){0, 0, 255, 0}), sizeof bytes);
    run("convolve=kernel=-1 0 1:bias=128", source, row_of(bytes, 4, FSC_FORMAT_GREY8), options);
    assert_memory_equal(bytes, ((uint8_t[]){128, 128, 206, 128}), sizeof bytes);
}

static void extreme_and_flat_floats_are_treated_as_any_others(void **state)
{
    (void)state;
    float values[] = {INFINITY, NAN, -1};
    float flat[] = {0.7F, 0.7F, 0.7F};
    uint8_t bytes[3];
    const fsc_frame mask = row_of(bytes, 3, FSC_FORMAT_GREY8);
    run("range=low=0", row_of(values, 3, FSC_FORMAT_GREY32F), mask, (fsc_run_options){0});
    assert_memory_equal(bytes, ((uint8_t[]){255, 0, 0}), sizeof bytes);
    run("threshold=otsu=true", row_of(flat, 3, FSC_FORMAT_GREY32F), mask, (fsc_run_options){0});
    assert_int_equal(bytes[0], 255);
    for (int level = 0; level < 256; level++) {
        flat[0] = (float)level / 255;
        run("adaptive_threshold=offset=0", row_of(flat, 1, FSC_FORMAT_GREY32F),
            row_of(bytes, 1, FSC_FORMAT_GREY8), (fsc_run_options){0});
        assert_int_equal(bytes[0], 0);
    }
}

static void edges_are_found_at_any_magnitude(void **state)
{
    (void)state;
    const float steps[] = {1e-41F, 1e-24F, 1e30F};
    for (int index = 0; index < 3; index++) {
        float values[] = {0, 0, steps[index]};
        float edges[3];
        run("sobel", row_of(values, 3, FSC_FORMAT_GREY32F), row_of(edges, 3, FSC_FORMAT_GREY32F),
            (fsc_run_options){0});
        assert_true(edges[1] == 4 * steps[index]);
    }
}

static void a_halo_follows_the_type_through_the_chain(void **state)
{
    (void)state;
    fsc_chain *chain = parsed("gaussian=4,convert=16,gaussian=4,threshold,gaussian=4");
    assert_int_equal(fsc_chain_halo(chain, 0), 11);
    assert_int_equal(fsc_chain_halo(chain, 2), 16);
    assert_int_equal(fsc_chain_halo_on(chain, 0, FSC_SAMPLE_F32), 16);
    assert_int_equal(fsc_chain_halo_on(chain, 4, FSC_SAMPLE_F32), 11);
    fsc_chain_destroy(chain);
}

static void check_refusal(fsc_status status, const char *words)
{
    assert_int_not_equal(status, FSC_OK);
    if (!strstr(error.message, words)) {
        fail_msg("expected \"%s\" in \"%s\"", words, error.message);
    }
}

static void what_makes_no_sense_is_named(void **state)
{
    (void)state;
    uint16_t samples[12] = {0};
    fsc_frame frame = {samples, 4, 2, 2, FSC_FORMAT_PLANAR_RGB16, .opaque = true};
    fsc_frame part;
    fsc_range found;
    fsc_chain *chain;
    check_refusal(fsc_frame_crop(&frame, 0, 1, 2, 1, &part, &error), "whole height");
    check_refusal(fsc_frame_percentiles(context, &frame, NULL, 0, NAN, &found, &error), "0 to 100");
    fsc_run_options options = {.size = sizeof options, .source_units.range = {9, 3}};
    check_refusal(fsc_run(context, NULL, &frame, &frame, &options, &error), "source's range");
    options = (fsc_run_options){.size = sizeof options, .destination_range = {0, INFINITY}};
    check_refusal(fsc_run(context, NULL, &frame, &frame, &options, &error), "destination's range");
    frame.stride = 5;
    check_refusal(fsc_run(context, NULL, &frame, &frame, NULL, &error), "multiples of 2");
    check_refusal(fsc_chain_parse("normalize=100:4000", &chain, &error), "by=value");
    check_refusal(fsc_chain_parse("range=9:3", &chain, &error), "low (9)");
}

int main(void)
{
    const fsc_context_options options = {.size = sizeof options, .devices = "cpu", .threads = 1};
    if (fsc_context_create(&options, &context, &error) != FSC_OK) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_scaled_only_when_asked),
        cmocka_unit_test(linear_light_is_encoded_when_it_becomes_whole),
        cmocka_unit_test(a_result_is_described_before_any_work),
        cmocka_unit_test(frames_are_rearranged_only_for_tuned_code),
        cmocka_unit_test(statistics_leave_out_what_is_not_data),
        cmocka_unit_test(no_data_follows_the_values),
        cmocka_unit_test(a_chain_suits_signed_samples),
        cmocka_unit_test(extreme_and_flat_floats_are_treated_as_any_others),
        cmocka_unit_test(edges_are_found_at_any_magnitude),
        cmocka_unit_test(a_halo_follows_the_type_through_the_chain),
        cmocka_unit_test(what_makes_no_sense_is_named),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fsc_context_destroy(context);
    return failures != 0;
}
