/* Loaded filters on CUDA, real or emulated, and the check of both forms. Its argument is the folder
 * of kernels. Every stray access here stays within the library's own guard bands. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <filterscope/filterscope.h>

#define FOR_EACH_PIXEL                                                                             \
    "int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;"    \
    "if (x >= w || y >= h) return; int i = y * w + x;"

enum { WIDTH = 37, HEIGHT = 35 };

static const char *kernel_folder;
static fsc_error error;
static fsc_filter_set *set;
static fsc_context *cpu;
static fsc_context *cuda; /* NULL if there is no device */

#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if ((call) != FSC_OK) {                                                                    \
            fail_msg("%s", error.message);                                                         \
        }                                                                                          \
    } while (0)

static fsc_context *gpu(void)
{
    if (!cuda) {
        skip();
    }
    return cuda;
}

static const fsc_filter *load_text(const char *file, const char *text)
{
    const fsc_filter *filter = NULL;
    assert_ok(fsc_filter_set_load(set, file, text, strlen(text), &filter, &error));
    return filter;
}

static fsc_status load_from_folder(fsc_filter_set *into, const char *name, void *data,
                                   fsc_error *failure)
{
    char path[4096];
    char text[4096];
    (void)snprintf(path, sizeof path, "%s/%s.cu", (const char *)data, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t size = fread(text, 1, sizeof text, file);
    (void)fclose(file);
    return fsc_filter_set_load(into, path, text, size, NULL, failure);
}

static fsc_frame noise(int width, int height, fsc_format format)
{
    fsc_frame frame;
    assert_ok(fsc_frame_create_as(NULL, width, height, format, FSC_MEMORY_HOST, &frame, &error));
    const bool real = fsc_format_sample(format) == FSC_SAMPLE_F32;
    uint32_t state = 7;
    for (size_t index = 0; index < frame.stride * (size_t)height / (real ? 4 : 1); index++) {
        state = state * 22695477U + 1;
        if (real) {
            ((float *)frame.pixels)[index] = (float)(state >> 16) / 65535;
        } else {
            ((uint8_t *)frame.pixels)[index] = (uint8_t)(state >> 24);
        }
    }
    return frame;
}

static fsc_frame filtered(fsc_context *context, const char *spec, const fsc_frame *source,
                          fsc_format format)
{
    fsc_chain *chain = NULL;
    fsc_frame result = noise(source->width, source->height, format);
    assert_ok(fsc_chain_parse_with(set, spec, &chain, &error));
    assert_ok(fsc_run(context, chain, source, &result, NULL, &error));
    fsc_chain_destroy(chain);
    return result;
}

/* The first chain on the GPU against the second on the CPU. It destroys the source. */
static void assert_same(const char *spec, const char *reference, fsc_frame source,
                        fsc_format format)
{
    fsc_frame actual = filtered(gpu(), spec, &source, format);
    fsc_frame expected = filtered(cpu, reference, &source, format);
    if (memcmp(actual.pixels, expected.pixels, actual.stride * (size_t)actual.height) != 0) {
        fail_msg("%s differs on %dx%d %s", spec, source.width, source.height,
                 fsc_format_name(source.format));
    }
    fsc_frame_destroy(&source);
    fsc_frame_destroy(&actual);
    fsc_frame_destroy(&expected);
}

static fsc_findings *check(fsc_context *context, const char *spec, int width, int height)
{
    fsc_chain *chain = NULL;
    fsc_findings *findings = NULL;
    fsc_frame source = noise(width, height, FSC_FORMAT_RGBA8);
    assert_ok(fsc_chain_parse_with(set, spec, &chain, &error));
    assert_ok(fsc_filter_check(context, chain, 0, &source, NULL, &findings, &error));
    fsc_frame_destroy(&source);
    fsc_chain_destroy(chain);
    return findings;
}

/* The bits of all that is found. */
static unsigned faults_of(fsc_context *context, const char *spec, int width, int height)
{
    fsc_findings *findings = check(context, spec, width, height);
    unsigned faults = 0;
    for (int index = 0; index < fsc_findings_count(findings); index++) {
        faults |= fsc_findings_at(findings, index)->fault;
    }
    fsc_findings_destroy(findings);
    return faults;
}

/* The only finding on WIDTH x HEIGHT, and the pixels that it marks. */
static void assert_finding(fsc_context *context, const char *spec, fsc_fault fault,
                           const char *summary, bool (*marked)(int x, int y))
{
    fsc_findings *findings = check(context, spec, WIDTH, HEIGHT);
    assert_int_equal(fsc_findings_count(findings), 1);
    assert_int_equal(fsc_findings_at(findings, 0)->fault, fault);
    assert_string_equal(fsc_findings_at(findings, 0)->summary, summary);
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
        assert_int_equal(fsc_findings_map(findings)[index],
                         marked(index % WIDTH, index / WIDTH) ? fault : 0);
    }
    fsc_findings_destroy(findings);
}

static bool in_first_row(int x, int y)
{
    return x >= 0 && y == 0;
}

static bool in_last_row(int x, int y)
{
    return x >= 0 && y == HEIGHT - 1;
}

static bool on_border(int x, int y)
{
    return x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1;
}

static bool anywhere(int x, int y)
{
    return x >= 0 && y >= 0;
}

static void each_pixel_type_and_order_of_arguments_runs(void **state)
{
    (void)state;
    load_text("bytes.cu", "// parameter: int top = 0, 0 to 255\n"
                          "extern \"C\" __global__ void __launch_bounds__(256) k(const uint8_t "
                          "*__restrict__ in, uint8_t *out, unsigned w, unsigned h, int top)"
                          "{" FOR_EACH_PIXEL "out[i] = top - in[i];}");
    load_text("floats.cu", "// parameter: float top = 0, 0 to 2\n"
                           "__global__ void k(int w, int h, float *in, float *out, float top)"
                           "{" FOR_EACH_PIXEL "out[i] = top - in[i];}");
    load_text("colour.cu", "__global__ void k(int w, int h, const uchar4 *in, uchar4 *out)"
                           "{" FOR_EACH_PIXEL "uchar4 p = in[i];"
                           "out[i] = make_uchar4(255 - p.x, 255 - p.y, 255 - p.z, p.w);}");
    load_text("deep.cu", "__global__ void k(const float4 *in, float4 *out, int w, int h)"
                         "{" FOR_EACH_PIXEL "float4 p = in[i];"
                         "out[i] = make_float4(1 - p.x, 1 - p.y, 1 - p.z, p.w);}");
    const char *const specs[] = {"bytes=255", "floats=1", "colour", "deep"};
    const fsc_format formats[] = {FSC_FORMAT_GREY8, FSC_FORMAT_GREY32F, FSC_FORMAT_RGBA8,
                                  FSC_FORMAT_RGBA32F};
    (void)gpu();
    for (int index = 0; index < 8; index++) {
        fsc_frame source = noise(WIDTH, HEIGHT, formats[index / 2]);
        source.origin = index % 2 ? FSC_ORIGIN_BOTTOM : FSC_ORIGIN_TOP;
        assert_same(specs[index / 2], "invert", source, source.format);
    }
}

static void correct_kernels_equal_the_built_in_filters_and_pass(void **state)
{
    (void)state;
    const int sizes[][2] = {{1, 1}, {1, 19}, {33, 2}, {32, 16}, {WIDTH, HEIGHT}};
    for (size_t index = 0; index < sizeof sizes / sizeof *sizes; index++) {
        const int width = sizes[index][0];
        const int height = sizes[index][1];
        assert_int_equal(faults_of(gpu(), "correct_sobel", width, height), 0);
        assert_int_equal(faults_of(gpu(), "correct_shared", width, height), 0);
        assert_same("correct_sobel", "sobel", noise(width, height, FSC_FORMAT_GREY8),
                    FSC_FORMAT_GREY8);
        assert_same("correct_shared", "dilate=1", noise(width, height, FSC_FORMAT_GREY8),
                    FSC_FORMAT_GREY8);
    }
}

static void a_kernel_may_add_to_its_destination(void **state)
{
    (void)state;
    load_text("adds.cu", "__global__ void k(int w, int h, const uchar *in, uchar *out)"
                         "{" FOR_EACH_PIXEL "out[i] += abs(in[i] - in[y * w]);}");
    assert_int_equal(faults_of(gpu(), "adds", WIDTH, HEIGHT), 0);
    assert_int_equal(faults_of(gpu(), "adds", 1, 1), 0);
}

static void a_tutorial_runs_unchanged_and_its_border_is_found(void **state)
{
    (void)state;
    assert_finding(gpu(), "tutorial_sobel", FSC_FAULT_UNWRITTEN,
                   "140 pixels are never written, or only in part, the first at x = 0, y = 0.",
                   on_border);
    assert_int_equal(faults_of(gpu(), "tutorial_sobel", 1, 1), FSC_FAULT_UNWRITTEN);
    fsc_frame source = noise(WIDTH, HEIGHT, FSC_FORMAT_GREY8);
    fsc_frame actual = filtered(gpu(), "tutorial_sobel", &source, FSC_FORMAT_GREY8);
    fsc_frame clamped = filtered(cpu, "sobel", &source, FSC_FORMAT_GREY8);
    int wrapped = 0;
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
        const int value = ((uint8_t *)actual.pixels)[index];
        const int expected = ((uint8_t *)clamped.pixels)[index];
        if (on_border(index % WIDTH, index / WIDTH)) {
            assert_int_equal(value, 0);
        } else if (value != expected) {
            assert_int_equal(expected, 255);
            wrapped++;
        }
    }
    assert_true(wrapped > 0);
    fsc_frame_destroy(&source);
    fsc_frame_destroy(&actual);
    fsc_frame_destroy(&clamped);
}

static void accesses_outside_are_found_and_do_no_harm(void **state)
{
    (void)state;
    assert_finding(gpu(), "row_too_far", FSC_FAULT_WRITES_OUTSIDE,
                   "37 pixels are written outside the image, the first at x = 0, y = 35.",
                   in_last_row);
    assert_finding(gpu(), "reads_outside", FSC_FAULT_READS_OUTSIDE,
                   "37 pixels depend on reads outside the image, the first at x = 0, y = 0.",
                   in_first_row);
    assert_same("row_too_far", "invert", noise(WIDTH, HEIGHT, FSC_FORMAT_GREY8), FSC_FORMAT_GREY8);
    /* The row above reads as zeros, whatever the last kernel left there. */
    fsc_frame row = noise(WIDTH, 1, FSC_FORMAT_GREY32F);
    assert_same("reads_outside", "grayscale", row, FSC_FORMAT_GREY32F);
}

static void races_are_found(void **state)
{
    (void)state;
    load_text("no_test.cu", "__global__ void k(int w, int h, const uchar *in, uchar *out) {"
                            "int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + "
                            "threadIdx.y; out[y * w + x] = x + 1;}");
    load_text("unset.cu", "__global__ void k(int w, int h, const uchar *in, uchar *out) {"
                          "__shared__ uchar row[17];" FOR_EACH_PIXEL
                          "if (threadIdx.y == 0) row[threadIdx.x + 1] = in[i]; __syncthreads();"
                          "out[i] = row[threadIdx.x];}");
    assert_int_equal(faults_of(gpu(), "in_place", WIDTH, HEIGHT),
                     FSC_FAULT_UNSTABLE | FSC_FAULT_WRITES_SOURCE);
    assert_int_equal(faults_of(gpu(), "missing_barrier", 16, 16), FSC_FAULT_UNSTABLE);
    assert_int_equal(faults_of(gpu(), "unset", 16, 16), FSC_FAULT_UNSTABLE);
    /* Past a row's end is the next row's start, which another block writes. */
    assert_int_equal(faults_of(gpu(), "no_test", WIDTH, HEIGHT),
                     FSC_FAULT_UNSTABLE | FSC_FAULT_WRITES_OUTSIDE);
}

static void the_portable_form_gives_the_bytes_of_the_cpu(void **state)
{
    (void)state;
    (void)gpu();
    load_text("mixed.cu",
              "// parameter: float gain = 1.3, 0 to 4\n// reach: 1\n"
              "static float mix(float a, float b) { return a * 0.3f + b / 1.7f; }\n"
              "pixel filter(image source, int x, int y, float gain) {\n"
              "    pixel a = at(source, x - 1, y + 1), b = at(source, x + 1, y - 1);\n"
              "    a.g = max(a.g, 9) + sqrt(x);\n"
              "    return (pixel){gain * mix(a.g, b.g), sqrtf(a.b * b.r), luma(b), x};\n}\n");
    const fsc_format formats[] = {FSC_FORMAT_RGBA8, FSC_FORMAT_GREY16, FSC_FORMAT_RGBA32F};
    for (size_t index = 0; index < sizeof formats / sizeof *formats; index++) {
        const fsc_format result = fsc_format_of(FSC_LAYOUT_RGBA, fsc_format_sample(formats[index]));
        assert_same("mixed", "mixed", noise(101, 43, formats[index]), result);
        assert_same("mixed", "mixed", noise(1, 2, formats[index]), result);
    }
    assert_same("past_reach=5000", "past_reach=5000", noise(101, 43, FSC_FORMAT_RGBA8),
                FSC_FORMAT_RGBA8);
}

static void check_the_portable_form(fsc_context *context)
{
    load_text("counts.cu", "pixel filter(image source, int x, int y) {\n"
                           "    static int calls; pixel made = at(source, x, y);\n"
                           "    made.r = calls++ % 251; return made;\n}\n");
    assert_finding(context, "past_reach=300", FSC_FAULT_READS_PAST_REACH,
                   "1295 pixels read further than the filter's reach of 1, as far as 300, the "
                   "first at x = 0, y = 0.",
                   anywhere);
    assert_int_equal(faults_of(context, "past_reach=1", WIDTH, HEIGHT), 0);
    assert_int_equal(faults_of(context, "counts", 1, 1), FSC_FAULT_UNSTABLE);
}

static void the_portable_form_is_checked_on_the_cpu(void **state)
{
    (void)state;
    check_the_portable_form(cpu);
}

static void the_portable_form_is_checked_on_cuda(void **state)
{
    (void)state;
    check_the_portable_form(gpu());
}

static void a_message_has_the_users_own_file_line_and_text(void **state)
{
    (void)state;
    fsc_context *context = gpu();
    const fsc_filter *filter =
        load_text("typo.cu", "#include <stdio.h>\n"
                             "__global__ void k(int w, int h, const float *in, float *out)\n{\n"
                             "    out[0] = inn[0];\n}\n");
    fsc_text messages;
    assert_int_equal(fsc_filter_compile(context, filter, FSC_SAMPLE_U8, false, &messages, &error),
                     FSC_ERROR_COMPILE);
    assert_string_equal(
        messages.bytes,
        "typo.cu:4: error: identifier \"inn\" is undefined\n    out[0] = inn[0];\n");
    fsc_text_destroy(&messages);
}

static void only_what_can_run_is_checked(void **state)
{
    (void)state;
    fsc_chain *chain = NULL;
    fsc_findings *findings = NULL;
    fsc_frame source = noise(2, 2, FSC_FORMAT_RGBA8);
    assert_ok(fsc_chain_parse_with(set, "sobel,correct_sobel", &chain, &error));
    const fsc_status expected[] = {FSC_ERROR_ARGUMENT, FSC_ERROR_UNSUPPORTED, FSC_ERROR_ARGUMENT};
    const char *const causes[] = {"sobel is built in", "needs a CUDA device", "a stage of a chain"};
    for (int stage = 0; stage < 3; stage++) {
        assert_int_equal(fsc_filter_check(cpu, chain, stage, &source, NULL, &findings, &error),
                         expected[stage]);
        assert_non_null(strstr(error.message, causes[stage]));
        assert_null(findings);
    }
    fsc_frame_destroy(&source);
    fsc_chain_destroy(chain);
}

static int set_up(void **state)
{
    (void)state;
    const fsc_filter_set_options options = {
        .size = sizeof options, .load_missing = load_from_folder, .data = (void *)kernel_folder};
    fsc_context_options devices = {.size = sizeof devices, .devices = "cpu", .threads = 1};
    assert_ok(fsc_filter_set_create(&options, &set, &error));
    assert_ok(fsc_context_create(&devices, &cpu, &error));
    devices.devices = "cuda";
    const fsc_status status = fsc_context_create(&devices, &cuda, &error);
    return status != FSC_OK && status != FSC_ERROR_NO_DEVICE;
}

static int tear_down(void **state)
{
    (void)state;
    fsc_context_destroy(cuda);
    fsc_context_destroy(cpu);
    fsc_filter_set_destroy(set);
    return 0;
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_type_and_order_of_arguments_runs),
        cmocka_unit_test(correct_kernels_equal_the_built_in_filters_and_pass),
        cmocka_unit_test(a_kernel_may_add_to_its_destination),
        cmocka_unit_test(a_tutorial_runs_unchanged_and_its_border_is_found),
        cmocka_unit_test(accesses_outside_are_found_and_do_no_harm),
        cmocka_unit_test(races_are_found),
        cmocka_unit_test(the_portable_form_gives_the_bytes_of_the_cpu),
        cmocka_unit_test(the_portable_form_is_checked_on_the_cpu),
        cmocka_unit_test(the_portable_form_is_checked_on_cuda),
        cmocka_unit_test(a_message_has_the_users_own_file_line_and_text),
        cmocka_unit_test(only_what_can_run_is_checked),
    };
    kernel_folder = count > 1 ? arguments[1] : "tests/user_filters/kernels";
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
