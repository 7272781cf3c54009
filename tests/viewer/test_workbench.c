/* Commands, the keymap and the view, with no window. */
#include "viewer/common/text.h"
#include "viewer/input/commands.h"
#include "viewer/model/chains.h"
#include "viewer/model/own_units.h"
#include "viewer/model/workbench.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static chain_source parse_source(const char *json)
{
    chain_source source = {0};
    assert_int_equal(fsc_config_parse(json, strlen(json), "c.json", &source.config, NULL), FSC_OK);
    return source;
}

static workbench *open_bench(const char *spec)
{
    chain_source source = parse_source("{}");
    fsc_chain *chain = NULL;
    assert_int_equal(fsc_chain_parse(spec, &chain, NULL), FSC_OK);
    assert_int_equal(fsc_config_put_chain(source.config, "test", "-f", chain, NULL), FSC_OK);
    workbench *bench = calloc(1, sizeof *bench);
    assert_int_equal(workbench_open(bench, &source, commands_all(), NULL), FSC_OK);
    assert_int_equal(
        browser_create((load_options){0}, NULL, &bench->notices, &bench->browser, NULL), FSC_OK);
    fsc_chain_destroy(chain);
    chain_source_destroy(&source);
    return bench;
}

static void close_bench(workbench *bench)
{
    chain_list_destroy(&bench->chains); /* or its edits would be printed */
    workbench_close(bench);
    free(bench);
}

static void run(workbench *bench, const char *command, int times)
{
    assert_non_null(commands_find(command));
    while (times-- > 0) {
        commands_run(bench, commands_find(command));
    }
}

static void assert_chain(const workbench *bench, const char *expected)
{
    char *spec = chains_spec(workbench_chain(bench));
    assert_string_equal(spec, expected);
    free(spec);
}

static void steps_stop_at_limits_skip_holes_and_stay_tidy(void **state)
{
    (void)state;
    static const struct {
        const char *before;
        const char *command;
        int times;
        const char *after;
    } cases[] = {
        {"box=120", "increase-tenfold", 2, "box=radius=127"},
        {"box", "decrease", 5, "box=radius=0"},
        {"sobel", "decrease", 1, "sobel=mode=rgb"},
        {"sobel", "increase", 2, "sobel"},
        {"gaussian=0.55", "decrease", 1, "gaussian=sigma=0.3"},
        {"convolve", "decrease", 1, "convolve=divisor=-1"},
        {"erode=15:shape=cross", "increase", 1, "erode=radius=15:shape=cross"},
        {"invert", "increase", 1, "invert"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        workbench *bench = open_bench(cases[i].before);
        run(bench, cases[i].command, cases[i].times);
        assert_chain(bench, cases[i].after);
        close_bench(bench);
    }
}

static void zero_brings_back_what_was_on(void **state)
{
    (void)state;
    workbench *bench = open_bench("box,invert=enabled=false,sobel");
    run(bench, "toggle-all", 1);
    assert_int_equal(chains_enabled(workbench_chain(bench)), 0);
    run(bench, "toggle-all", 1);
    assert_int_equal(chains_enabled(workbench_chain(bench)), 5);
    run(bench, "toggle-stage-1", 1);
    run(bench, "toggle-stage-3", 1);
    run(bench, "toggle-all", 1);
    assert_int_equal(chains_enabled(workbench_chain(bench)), 7);
    close_bench(bench);
}

static void history_keeps_the_newest_steps(void **state)
{
    (void)state;
    workbench *bench = open_bench("canny=low=0");
    run(bench, "increase", 1);
    double step = fsc_chain_get(workbench_chain(bench), 0, "low");
    run(bench, "increase", HISTORY_STATES + 9);
    run(bench, "undo", 2 * HISTORY_STATES);
    assert_int_equal(fsc_chain_get(workbench_chain(bench), 0, "low"), 11 * step);
    run(bench, "remove-stage", 1);
    run(bench, "redo", 1);
    assert_chain(bench, "none");
    close_bench(bench);
}

static void any_commands_in_any_order_leave_a_valid_selection(void **state)
{
    (void)state;
    workbench *bench = open_bench("none");
    unsigned count = 1;
    while (commands_all()[count].name) {
        count++;
    }
    uint32_t random = 1;
    for (int turn = 0; turn < 20000; turn++) {
        random = random * 1664525 + 1013904223;
        const key_command *command = &commands_all()[(random >> 8) % count];
        if (strcmp(command->name, "save-chain") == 0 || strcmp(command->name, "help") == 0) {
            continue;
        }
        commands_run(bench, command);
        int length = fsc_chain_length(workbench_chain(bench));
        assert_in_range(bench->stage, 0, length > 0 ? length - 1 : 0);
        assert_in_range(workbench_viewed_count(bench), 0, length);
        assert_true(isfinite(bench->view.zoom) && bench->view.zoom > 0);
    }
    close_bench(bench);
}

static void another_filter_keeps_the_stages_connections(void **state)
{
    (void)state;
    workbench *bench = open_bench("box=as=a,sobel,blend=from=a:with=a:as=b,invert,combine=with=b");
    workbench_select(bench, 2);
    for (int tried = 0; tried < fsc_filter_count(); tried++) {
        run(bench, "next-filter", 1);
        const fsc_chain *chain = workbench_chain(bench);
        assert_int_equal(fsc_chain_feeder(chain, 2, FSC_PORT_FROM), 0);
        assert_int_equal(fsc_chain_feeder(chain, 3, FSC_PORT_FROM), 2);
        assert_int_equal(fsc_chain_feeder(chain, 4, FSC_PORT_WITH), 2);
        assert_string_equal(fsc_chain_get_name(chain, 1, "as"), "");
    }
    close_bench(bench);
}

/* Whatever was picked before, the filter itself must accept all of it. */
static void picked_pixels_are_accepted(void **state)
{
    (void)state;
    enum { PICKS = 4 };
    fsc_context *context = NULL;
    const fsc_context_options cpu = {.size = sizeof cpu, .devices = "cpu", .threads = 1};
    assert_int_equal(fsc_context_create(&cpu, &context, NULL), FSC_OK);
    const value_summary input = values_describe(FSC_FORMAT_RGBA8, NULL);
    uint32_t random = 1;
    for (int turn = 0; turn < 400; turn++) {
        workbench *bench = open_bench(turn % 4 ? "hsv_range" : "range");
        const tool_target target = {workbench_chain(bench), 0, &input};
        const stage_tool *tool = tools_find(fsc_chain_filter(target.chain, 0));
        uint32_t pixels[PICKS];
        uint8_t mask[PICKS];
        for (int i = 0; i < PICKS; i++) {
            random = random * 1664525 + 1013904223;
            const uint8_t rgba[4] = {random >> 24, random >> 16, random >> 8, 255};
            memcpy(&pixels[i], rgba, sizeof rgba);
            const float pixel[4] = {rgba[0], rgba[1], rgba[2], rgba[3]};
            assert_int_equal(tool->accept(&target, pixel, i > 0, NULL), FSC_OK);
        }
        const fsc_frame source = {
            .pixels = pixels, .stride = sizeof pixels, .width = PICKS, .height = 1};
        fsc_frame result = {.pixels = mask,
                            .stride = sizeof mask,
                            .width = PICKS,
                            .height = 1,
                            .format = FSC_FORMAT_GREY8};
        assert_int_equal(fsc_run(context, target.chain, &source, &result, NULL, NULL), FSC_OK);
        assert_memory_equal(mask, "\xff\xff\xff\xff", PICKS);
        close_bench(bench);
    }
    fsc_context_destroy(context);
}

static void merge(chain_list *list, const char *json)
{
    notice_set notices = {0};
    chain_source source = parse_source(json);
    assert_int_equal(chain_list_merge(list, &source, &notices, NULL), FSC_OK);
    chain_source_destroy(&source);
}

static void a_reload_drops_only_chains_that_hold_no_work(void **state)
{
    (void)state;
    chain_list list = {0};
    merge(&list, "{\"chains\": {\"used\": [], \"edited\": [], \"idle\": [], \"kept\": []}}");
    assert_int_equal(fsc_chain_append(list.entries[1]->history.chain, "box", NULL), FSC_OK);
    merge(&list, "{\"chains\": {\"new\": [], \"kept\": []}}");
    const char *const expected[] = {"new", "kept", "used", "edited"};
    assert_int_equal(list.count, 4);
    for (int i = 0; i < 4; i++) {
        assert_string_equal(list.entries[i]->name, expected[i]);
    }
    assert_int_equal(list.current, 2);
    chain_list_destroy(&list);
}

static void every_default_key_is_bound_to_its_own_command(void **state)
{
    (void)state;
    workbench *bench = open_bench("none");
    for (const key_command *command = commands_all(); command->name; command++) {
        for (int i = 0; i < COMMAND_KEYS && command->keys[i]; i++) {
            key_chord chord;
            assert_int_equal(key_chord_parse(command->keys[i], &chord, NULL), FSC_OK);
            assert_ptr_equal(keymap_find(&bench->keymap, chord), command);
        }
    }
    close_bench(bench);
}

static void keys_are_read_and_written(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"+", "+"},
        {"CTRL++", "Ctrl++"},
        {"shift+ctrl+z", "Ctrl+Shift+Z"},
        {"escape", "Esc"},
        {"f12", "F12"},
        {"shift+\xc3\xbc", "Shift+\xc3\x9c"},
        {"\xe2\x82\xac", "\xe2\x82\xac"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        key_chord chord;
        char text[32] = "";
        assert_int_equal(key_chord_parse(cases[i][0], &chord, NULL), FSC_OK);
        key_chord_append(text, sizeof text, chord);
        assert_string_equal(text, cases[i][1]);
    }
}

static void a_wrong_binding_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{\"keys\": {\"wipe\": \"spase\"}}", "\"Space\""},
        {"{\"keys\": {\"wipe\": \"ctrl+\"}}", "no key"},
        {"{\"keys\": {\"wipe\": \"meta+w\"}}", "unknown modifier"},
        {"{\"keys\": {\"wipe\": \"shift+1\"}}", "character that Shift types"},
        {"{\"keys\": {\"wipe\": \"x\", \"fit\": \"X\"}}", "also the key for"},
        {"{\"keys\": {\"wype\": \"x\"}}", "did you mean \"wipe\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        chain_source source = parse_source(cases[i][0]);
        key_map keymap = {0};
        fsc_error error;
        assert_int_equal(keymap_load(&keymap, commands_all(), source.config, &error),
                         FSC_ERROR_CONFIG);
        assert_non_null(strstr(error.message, "c.json"));
        assert_non_null(strstr(error.message, cases[i][1]));
        assert_int_equal(keymap.count, 0);
        chain_source_destroy(&source);
    }
}

static void zooming_keeps_the_pixel_under_the_pointer(void **state)
{
    (void)state;
    const view_point square = {1, 1};
    image_view view = {.shape = square};
    view_set_area(&view, (view_area){0, 44, 941, 650});
    view_set_image(&view, 65535, 7000, square);
    view_point pointer = {900.5, 380.5};
    view_zoom_to(&view, 1, pointer);
    int first_x, first_y, x, y;
    assert_true(view_pixel_at(&view, pointer, &first_x, &first_y));
    for (int step = 0; step < 60; step++) {
        view_zoom_by(&view, 1, 4, pointer);
        assert_true(view_pixel_at(&view, pointer, &x, &y));
        assert_true(abs(x - first_x) <= 1 && abs(y - first_y) <= 1);
    }
    assert_true(view.zoom == VIEW_LARGEST_ZOOM);
    view_set_image(&view, 65535, 7000, square);
    assert_false(view.fitted);
    view_set_image(&view, 100, 100, square);
    assert_true(view.zoom == 6.5);
}

static value_summary measured(fsc_format format, bool linear, float low, float median, float high)
{
    value_summary values = values_describe(format, &(fsc_units){.linear = linear});
    values.measured = true;
    values.extremes = values.bulk = (fsc_range){low, high};
    values.median = median;
    values.highlight = high;
    return values;
}

static void assert_range(const image_display *display, display_side side, float black, float white)
{
    assert_float_equal(display_range(display, side).black, black, 0);
    assert_float_equal(display_range(display, side).white, white, 0);
}

static void only_what_the_nominal_range_would_hide_is_stretched(void **state)
{
    (void)state;
    const struct {
        value_summary values;
        fsc_range expected;
    } cases[] = {
        {measured(FSC_FORMAT_GREY8, false, 0, 0, 1), {0, 255}},
        {measured(FSC_FORMAT_GREY16, false, 900, 30000, 60000), {0, 65535}},
        {measured(FSC_FORMAT_GREY16, false, 90, 300, 4000), {90, 4000}},
        {measured(FSC_FORMAT_GREY16, false, 7, 7, 7), {0, 65535}},
        {measured(FSC_FORMAT_RGBA16, false, 500, 4000, 20000), {0, 65535}},
        {measured(FSC_FORMAT_RGBA16, false, 50, 900, 4095), {50, 4095}},
        {measured(FSC_FORMAT_GREY32F, false, -0.5F, 0, 0.75F), {-0.5F, 0.75F}},
        {measured(FSC_FORMAT_GREY32F, false, -3e38F, 0, 3e38F), {-3e38F, 3e38F}},
        {measured(FSC_FORMAT_RGBA32F, false, 0, 120, 255), {0, 255}},
        {measured(FSC_FORMAT_RGBA32F, false, -0.9F, 0.4F, 1), {0, 1}},
        {measured(FSC_FORMAT_RGBA32F, true, 0, 0.125F, 0.75F), {0, 1}},
        {measured(FSC_FORMAT_RGBA32F, true, 0, 0.125F, 40), {0, 4}},
        {measured(FSC_FORMAT_GREY32F, true, 20, 500, 9000), {0, 9000}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const image_display display = {.values = {cases[i].values, cases[i].values}};
        assert_range(&display, SIDE_RESULT, cases[i].expected.black, cases[i].expected.white);
        const fsc_range axis = display_histogram_axis(display.values, SIDE_RESULT);
        assert_true(axis.black < axis.white && isfinite(axis.white - axis.black));
    }
}

static void a_result_shares_the_originals_range_if_it_shows_there(void **state)
{
    (void)state;
    image_display display = {.values = {measured(FSC_FORMAT_GREY16, false, 100, 300, 4000),
                                        measured(FSC_FORMAT_GREY16, false, 200, 300, 2500)}};
    assert_range(&display, SIDE_RESULT, 100, 4000);
    display.values[SIDE_RESULT] = measured(FSC_FORMAT_GREY16, false, 0, 60, 3000);
    assert_range(&display, SIDE_RESULT, 0, 3000);
    display.values[SIDE_RESULT] = measured(FSC_FORMAT_GREY16, false, 0, 150, 400);
    assert_range(&display, SIDE_RESULT, 0, 400);

    assert_int_equal(display_hold(&display, SIDE_RESULT, 5, 5, NULL), FSC_ERROR_ARGUMENT);
    assert_int_equal(display_hold(&display, SIDE_RESULT, 5, 50, NULL), FSC_OK);
    assert_range(&display, SIDE_ORIGINAL, 100, 4000);
    assert_range(&display, SIDE_RESULT, 5, 50);
    display.values[SIDE_RESULT] = values_describe(FSC_FORMAT_GREY8, NULL);
    assert_range(&display, SIDE_RESULT, 0, 255);
}

static void a_level_in_own_units_divides_exactly_those_values(void **state)
{
    (void)state;
    workbench *bench = open_bench("threshold");
    fsc_frame frame;
    assert_int_equal(
        fsc_frame_create_as(NULL, 2, 1, FSC_FORMAT_GREY16, FSC_MEMORY_HOST, &frame, NULL), FSC_OK);
    assert_int_equal(picture_create(&frame, "deep", &bench->source, NULL), FSC_OK);
    fsc_context *context = NULL;
    const fsc_context_options options = {.size = sizeof options, .devices = "cpu", .threads = 1};
    assert_int_equal(fsc_context_create(&options, &context, NULL), FSC_OK);
    const shown_parameter level = own_units_describe(bench, 0, 0, (fsc_range){0});
    uint16_t *samples = bench->source->frame.pixels;
    uint8_t mask[2];
    fsc_frame result = {
        .pixels = mask, .stride = 2, .width = 2, .height = 1, .format = FSC_FORMAT_GREY8};
    for (int value = 0; value < UINT16_MAX; value += 97) {
        samples[0] = (uint16_t)value;
        samples[1] = (uint16_t)(value + 1);
        fsc_chain_set(workbench_chain(bench), 0, "level", own_units_stored(&level, value), NULL);
        assert_int_equal(
            fsc_run(context, workbench_chain(bench), &bench->source->frame, &result, NULL, NULL),
            FSC_OK);
        assert_memory_equal(mask, ((uint8_t[]){0, 255}), 2);
    }
    fsc_context_destroy(context);
    close_bench(bench);
}

static void names_are_made_printable(void **state)
{
    (void)state;
    char name[] = "a\x1b[2J\n\xff\xc3\xa9\xc2\x9b\xed\xa0\x80\xe2\x82";
    text_make_printable(name);
    assert_string_equal(name, "a?[2J??\xc3\xa9???????");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_stop_at_limits_skip_holes_and_stay_tidy),
        cmocka_unit_test(zero_brings_back_what_was_on),
        cmocka_unit_test(history_keeps_the_newest_steps),
        cmocka_unit_test(any_commands_in_any_order_leave_a_valid_selection),
        cmocka_unit_test(another_filter_keeps_the_stages_connections),
        cmocka_unit_test(picked_pixels_are_accepted),
        cmocka_unit_test(a_reload_drops_only_chains_that_hold_no_work),
        cmocka_unit_test(every_default_key_is_bound_to_its_own_command),
        cmocka_unit_test(keys_are_read_and_written),
        cmocka_unit_test(a_wrong_binding_is_named),
        cmocka_unit_test(zooming_keeps_the_pixel_under_the_pointer),
        cmocka_unit_test(only_what_the_nominal_range_would_hide_is_stretched),
        cmocka_unit_test(a_result_shares_the_originals_range_if_it_shows_there),
        cmocka_unit_test(a_level_in_own_units_divides_exactly_those_values),
        cmocka_unit_test(names_are_made_printable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
