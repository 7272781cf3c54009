/* The planner and the executor, on plans that no built-in filter or public call makes: branches,
 * two inputs, other sizes and sample types, batches, and a filter that is described at run time.
 *
 *     test_plans DEVICE          With no such device it exits 77, for "skipped". */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <string.h>

#include "chain/values.h"
#include "engine/context.h"
#include "filters/branches.h"
#include "filters/descriptor.h"

enum { SKIPPED = 77, WIDTH = 70, HEIGHT = 38, PIXELS = WIDTH * HEIGHT, FRAMES = 3 };
enum { EVERY, GAIN, WEIGHT, SAMPLE };

extern const fsc_kernel fsc_probe_kernel;

static fsc_context *context;
static fsc_descriptor probe;
static fsc_error error;
static const fsc_run_options options = {.size = sizeof options};
static uint8_t pictures[FRAMES][PIXELS][4];

static void lower_probe(const fsc_stage *stage, fsc_lowering *lowering)
{
    const struct {
        int every;
        float gain;
        float weight;
    } settings = {(int)stage->values[EVERY], (float)stage->values[GAIN],
                  (float)stage->values[WEIGHT]};
    fsc_value output = fsc_lowering_input(lowering);
    output.width /= settings.every;
    output.height /= settings.every;
    output.sample = (fsc_sample)stage->values[SAMPLE];
    output.units.range.white = output.sample == FSC_SAMPLE_U16 ? 65535 : 255;
    output.grey = false;
    output.layout = FSC_LAYOUT_RGBA;
    fsc_lower_pass_to(lowering, stage->descriptor->operation, &settings, sizeof settings, &output);
}

static const char *const usual = "";

static fsc_stage named(const char *name, fsc_stage stage)
{
    assert_true(fsc_label_read(name, &stage.as));
    return stage;
}

static fsc_stage built_in(const char *name, const char *from)
{
    fsc_stage stage;
    assert_int_equal(fsc_stage_start(NULL, &stage, name, &error), FSC_OK);
    assert_true(fsc_label_read(from, &stage.from));
    return stage;
}

static fsc_stage probing(int every, double gain, double weight, fsc_sample sample, const char *with)
{
    fsc_stage stage = {
        .descriptor = &probe, .enabled = true, .values = {every, gain, weight, sample}};
    assert_true(fsc_label_read(with, &stage.with));
    return stage;
}

static fsc_plane plane_on(void *bytes, int width, int height, int frames, fsc_sample sample)
{
    const fsc_value value = {width, height, frames, FSC_LAYOUT_RGBA, sample, {.range = {0, 255}},
                             true,  false};
    return fsc_value_plane(&value, bytes, (ptrdiff_t)fsc_value_row_bytes(&value), FSC_MEMORY_HOST);
}

/* The further source is the last picture alone. */
static fsc_status try_run(const fsc_stage *stages, int count, fsc_plane destination)
{
    const fsc_plane sources[] = {
        plane_on(pictures, WIDTH, HEIGHT, destination.frames, FSC_SAMPLE_U8),
        plane_on(pictures[FRAMES - 1], WIDTH, HEIGHT, 1, FSC_SAMPLE_U8)};
    const fsc_request request = {
        .stages = stages,
        .stage_count = count,
        .sources = {fsc_plane_value(&sources[0]), fsc_plane_value(&sources[1])},
        .source_names = {{"source"}, {"last"}},
        .source_count = 2};
    return fsc_executor_execute(context->executors, &request, sources, &destination, &options,
                                &error);
}

static void run(const fsc_stage *stages, int count, fsc_plane destination)
{
    if (try_run(stages, count, destination) != FSC_OK) {
        fail_msg("%s", error.message);
    }
}

static void run_on_bytes(const fsc_stage *stages, int count, uint8_t result[PIXELS][4])
{
    run(stages, count, plane_on(result, WIDTH, HEIGHT, 1, FSC_SAMPLE_U8));
}

/* Each pass's stages, as bits in hexadecimal. */
static void check_passes(const char *wanted)
{
    const fsc_plan *plan = &context->executors->planner.plan;
    char got[64] = "";
    for (int index = 0; index < plan->pass_count; index++) {
        const size_t used = strlen(got);
        (void)snprintf(got + used, sizeof got - used, "%s%x", index ? " " : "",
                       (unsigned)plan->passes[index].stages);
    }
    assert_string_equal(got, wanted);
}

static void check_difference(uint8_t result[PIXELS][4], uint8_t first[PIXELS][4],
                             uint8_t second[PIXELS][4])
{
    for (int index = 0; index < 4 * PIXELS; index++) {
        const int difference = first[index / 4][index % 4] - second[index / 4][index % 4];
        assert_int_equal(result[index / 4][index % 4],
                         index % 4 < 3 ? fsc_max(difference, 0) : 255);
    }
}

static void two_branches_meet_and_an_unused_one_is_dropped(void **state)
{
    (void)state;
    static uint8_t results[3][PIXELS][4];
    const fsc_stage stages[] = {named("first", built_in("median", usual)),
                                built_in("canny", "first"), built_in("dilate", "source"),
                                probing(1, 1, 1, FSC_SAMPLE_U8, "first")};
    run_on_bytes(&stages[2], 1, results[0]);
    run_on_bytes(&stages[0], 1, results[1]);
    run_on_bytes(stages, 4, results[2]);
    check_passes("1 4 8");
    check_difference(results[2], results[0], results[1]);
}

static void a_table_joins_the_load_of_a_pass_with_two_inputs(void **state)
{
    (void)state;
    static uint8_t results[2][PIXELS][4];
    const fsc_stage stages[] = {built_in("invert", usual), probing(1, 1, 1, FSC_SAMPLE_U8, usual)};
    run_on_bytes(stages, 1, results[0]);
    run_on_bytes(stages, 2, results[1]);
    check_passes("3");
    check_difference(results[1], results[0], pictures[0]);
}

/* Neither the table nor the luma that sobel wants may change what the second reader sees. */
static void a_value_with_two_readers_is_left_as_it_is(void **state)
{
    (void)state;
    static uint8_t results[3][PIXELS][4];
    const char *const readers[] = {"invert", "sobel"};
    for (int index = 0; index < 2; index++) {
        const fsc_stage stages[] = {named("first", built_in("box", usual)),
                                    built_in(readers[index], usual),
                                    probing(1, 1, 1, FSC_SAMPLE_U8, "first")};
        run_on_bytes(stages, 2, results[0]);
        run_on_bytes(stages, 1, results[1]);
        run_on_bytes(stages, 3, results[2]);
        check_passes(index == 0 ? "1 6" : "1 2 4");
        check_difference(results[2], results[0], results[1]);
    }
}

static void a_stage_that_is_off_passes_its_input_on(void **state)
{
    (void)state;
    static uint8_t results[2][PIXELS][4];
    fsc_stage stages[] = {named("first", built_in("median", usual)), built_in("sobel", usual),
                          built_in("erode", "first")};
    stages[2].enabled = false;
    run_on_bytes(stages, 1, results[0]);
    run_on_bytes(stages, 3, results[1]);
    check_passes("1");
    assert_memory_equal(results[0], results[1], sizeof results[0]);
}

/* Through 16 bits and floats, where a table would be wrong, to a quarter of the pixels. */
static void values_change_their_size_and_sample_type(void **state)
{
    (void)state;
    static float result[FRAMES][HEIGHT / 2][WIDTH / 2][4];
    const fsc_stage stages[] = {probing(1, 257, 0, FSC_SAMPLE_U16, usual),
                                built_in("invert", usual),
                                probing(2, 0.5, 300, FSC_SAMPLE_F32, usual)};
    run(stages, 3, plane_on(result, WIDTH / 2, HEIGHT / 2, FRAMES, FSC_SAMPLE_F32));
    check_passes("1 2 4");
    for (int index = 0; index < FRAMES * PIXELS / 4 * 3; index++) {
        const int channel = index % 3;
        const int x = index / 3 % (WIDTH / 2);
        const int y = index / 3 / (WIDTH / 2) % (HEIGHT / 2);
        const int frame = index / 3 / (PIXELS / 4);
        const float level = pictures[frame][2 * y * WIDTH + 2 * x][channel];
        assert_true(result[frame][y][x][channel] == (65535 - 257 * level) / 2 - 300 * level);
    }
    assert_int_equal(try_run(stages, 3, plane_on(result, WIDTH / 2, 9, 1, FSC_SAMPLE_F32)),
                     FSC_ERROR_ARGUMENT);
    assert_string_equal(error.message, "the result is 35x19 but the destination 35x9");
}

static void each_frame_of_a_batch_is_filtered_alone(void **state)
{
    (void)state;
    static uint8_t batch[FRAMES][PIXELS][4];
    static uint8_t alone[PIXELS][4];
    fsc_chain *chain = NULL;
    assert_int_equal(fsc_chain_parse("gaussian,equalize,dilate,sobel", &chain, &error), FSC_OK);
    run(chain->stages, chain->length, plane_on(batch, WIDTH, HEIGHT, FRAMES, FSC_SAMPLE_U8));
    for (int frame = 0; frame < FRAMES; frame++) {
        const fsc_frame source = {pictures[frame], 4 * WIDTH, WIDTH, HEIGHT, .opaque = true};
        fsc_frame result = {alone, 4 * WIDTH, WIDTH, HEIGHT, .opaque = true};
        assert_int_equal(fsc_run(context, chain, &source, &result, NULL, &error), FSC_OK);
        assert_memory_equal(batch[frame], alone, sizeof alone);
    }
    fsc_chain_destroy(chain);
}

static void one_further_source_serves_a_whole_batch(void **state)
{
    (void)state;
    static uint8_t batch[FRAMES][PIXELS][4];
    const fsc_stage stage = probing(1, 1, 1, FSC_SAMPLE_U8, "last");
    run(&stage, 1, plane_on(batch, WIDTH, HEIGHT, FRAMES, FSC_SAMPLE_U8));
    for (int frame = 0; frame < FRAMES; frame++) {
        check_difference(batch[frame], pictures[frame], pictures[FRAMES - 1]);
    }
}

static void check_refusal(fsc_stage first, fsc_stage second, const char *message)
{
    static uint8_t result[PIXELS][4];
    const fsc_stage stages[] = {first, second};
    assert_int_not_equal(try_run(stages, 2, plane_on(result, WIDTH, HEIGHT, 1, FSC_SAMPLE_U8)),
                         FSC_OK);
    assert_string_equal(error.message, message);
}

static void inputs_that_do_not_suit_a_stage_are_refused(void **state)
{
    (void)state;
    check_refusal(probing(2, 1, 0, FSC_SAMPLE_U8, usual), probing(1, 1, 0, FSC_SAMPLE_U8, usual),
                  "stage 2 (probe): its inputs are 35x19 and 70x38, but must have one size");
    check_refusal(named("last", built_in("box", usual)), built_in("box", usual),
                  "stage 1 (box): as=last repeats the name of an input");
    check_refusal(
        built_in("box", usual), built_in("box", "lost"),
        "stage 2 (box): unknown input \"lost\"; did you mean \"last\"? (valid: source, last)");
}

/* Without the branch, several devices would cut the chain between box and equalize. */
static void a_branch_is_never_cut_off_from_the_source(void **state)
{
    (void)state;
    static uint8_t results[2][PIXELS][4];
    fsc_stage stages[] = {built_in("box", usual), built_in("equalize", usual),
                          built_in("median", "source")};
    run_on_bytes(&stages[2], 1, results[0]);
    const fsc_context_options choice = {.size = sizeof choice, .devices = "cpu,cpu", .threads = 1};
    fsc_context *pair = NULL;
    assert_int_equal(fsc_context_create(&choice, &pair, &error), FSC_OK);
    const fsc_chain chain = {3, stages};
    const fsc_frame source = {pictures[0], 4 * WIDTH, WIDTH, HEIGHT, .opaque = true};
    fsc_frame result = {results[1], 4 * WIDTH, WIDTH, HEIGHT, .opaque = false};
    assert_int_equal(fsc_run(pair, &chain, &source, &result, NULL, &error), FSC_OK);
    assert_memory_equal(results[0], results[1], sizeof results[0]);
    assert_true(result.opaque);
    const fsc_run_options later = {.size = sizeof later, .first_stage = 1};
    assert_int_equal(fsc_run(context, &chain, &source, &result, &later, &error), FSC_ERROR_CONFIG);
    fsc_context_destroy(pair);
}

static int scratch_buffers(const fsc_stage *stages, int count)
{
    fsc_planner planner = {0};
    const fsc_plane source = plane_on(pictures[0], WIDTH, HEIGHT, 1, FSC_SAMPLE_U8);
    const fsc_run_planes planes = {
        &source, plane_on(pictures[1], WIDTH, HEIGHT, 1, FSC_SAMPLE_U8), {true}, true};
    const fsc_request request = {.stages = stages,
                                 .stage_count = count,
                                 .sources = {fsc_plane_value(&source)},
                                 .source_names = {{"source"}},
                                 .source_count = 1};
    assert_int_equal(fsc_planner_update(&planner, &request, &error), FSC_OK);
    size_t sizes[FSC_MAX_BUFFERS];
    const int buffers = fsc_assign_buffers(&planner.plan, &planes, sizes);
    fsc_planner_free(&planner);
    return buffers;
}

static void memory_follows_the_widest_point_of_a_chain(void **state)
{
    (void)state;
    static fsc_stage stages[FSC_MAX_STAGES];
    for (int index = 0; index < FSC_MAX_STAGES; index++) {
        stages[index] = built_in("open", usual);
    }
    assert_int_equal(scratch_buffers(stages, FSC_MAX_STAGES), 1);
    /* Each stage reads the two before it, so three values are alive at once. */
    for (int index = 2; index < FSC_MAX_STAGES; index++) {
        fsc_label *name = &stages[index - 2].as;
        (void)snprintf(name->text, sizeof name->text, "%d", index);
        stages[index] = probing(1, 1, 1, FSC_SAMPLE_U8, name->text);
    }
    assert_int_equal(scratch_buffers(stages, FSC_MAX_STAGES), 2);
}

/* With no `lower`, the parameters themselves are the definition's settings. */
static void a_filter_needs_only_parameters_and_a_definition(void **state)
{
    (void)state;
    static uint8_t result[PIXELS][4];
    fsc_descriptor plain = probe;
    plain.lower = NULL;
    fsc_stage stage = probing(1, 0.75, 0.25, FSC_SAMPLE_U8, usual);
    stage.descriptor = &plain;
    run_on_bytes(&stage, 1, result);
    for (int index = 0; index < PIXELS; index++) {
        assert_int_equal(result[index][1], (int)rint(pictures[0][index][1] / 2.0));
    }
}

int main(int count, char **arguments)
{
    const fsc_context_options choice = {
        .size = sizeof choice, .devices = count > 1 ? arguments[1] : "cpu", .threads = 2};
    if (fsc_context_create(&choice, &context, &error) != FSC_OK) {
        printf("skipped: %s\n", error.message);
        return error.status == FSC_ERROR_NO_DEVICE ? SKIPPED : 1;
    }
    const fsc_parameter parameters[] = {
        FSC_INTEGER("every", "", 1, 1, 9, 1), FSC_REAL("gain", "", 1, 0, 999, 1),
        FSC_REAL("weight", "", 0, 0, 999, 1), FSC_INTEGER("sample", "", 0, 0, 2, 1)};
    probe =
        (fsc_descriptor){.filter = {"probe", "", FSC_FILTER_WHOLE_FRAME, FSC_COUNT(parameters), 0},
                         .parameters = parameters,
                         .operation = {.kernel = &fsc_probe_kernel, .two_inputs = true},
                         .lower = lower_probe};
    for (uint32_t index = 0; index < sizeof pictures; index++) {
        ((uint8_t *)pictures)[index] = index % 4 == 3 ? 255 : (index * index * 2654435761U) >> 24;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_branches_meet_and_an_unused_one_is_dropped),
        cmocka_unit_test(a_table_joins_the_load_of_a_pass_with_two_inputs),
        cmocka_unit_test(a_value_with_two_readers_is_left_as_it_is),
        cmocka_unit_test(a_stage_that_is_off_passes_its_input_on),
        cmocka_unit_test(values_change_their_size_and_sample_type),
        cmocka_unit_test(each_frame_of_a_batch_is_filtered_alone),
        cmocka_unit_test(one_further_source_serves_a_whole_batch),
        cmocka_unit_test(inputs_that_do_not_suit_a_stage_are_refused),
        cmocka_unit_test(a_branch_is_never_cut_off_from_the_source),
        cmocka_unit_test(memory_follows_the_widest_point_of_a_chain),
        cmocka_unit_test(a_filter_needs_only_parameters_and_a_definition),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fsc_context_destroy(context);
    return failures != 0;
}
