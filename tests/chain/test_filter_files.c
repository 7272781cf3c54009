/* Reading a user's filter from its file. Nothing is compiled here. */
#include "support.h"

#include <stdio.h>

#include "filters/user/filter.h"

#define PORTABLE(arguments)                                                                        \
    "pixel filter(image source, int x, int y" arguments ") { return at(source, x, y); }\n"
#define RAW(arguments)                                                                             \
    "__global__ void k(int w, int h, const float *in, float *out" arguments ") {}\n"

static const char emboss[] =
    "// Lights the image from one side\n"
    "// parameter: int distance = 2, 1 to 9, How far, in pixels\n"
    "\t//parameter:\tfloat gain=1.5f,-4 to 4e0\t\n"
    "// parameter: bool flip = true\n"
    "/*\n// parameter: int hidden = 1, 1 to 2\n*/\n"
    "// reach: distance // and no further\n" PORTABLE(", int distance, float gain, bool flip");

static fsc_status read_bytes(const void *bytes, size_t size, const fsc_filter **filter,
                             fsc_error *error)
{
    fsc_filter_set *set = NULL;
    assert_int_equal(fsc_filter_set_create(NULL, &set, NULL), FSC_OK);
    const fsc_status status = fsc_filter_set_read(set, "dir/mine.cu", bytes, size, filter, error);
    fsc_filter_set_destroy(set);
    return status;
}

static const fsc_filter *filter_of(const char *text)
{
    const fsc_filter *filter = NULL;
    fsc_error error;
    if (read_bytes(text, strlen(text), &filter, &error) != FSC_OK) {
        fail_msg("%s\n%s", text, error.message);
    }
    return filter;
}

static void assert_parameter(const fsc_filter *filter, int index, const char *expected)
{
    const fsc_parameter *found = fsc_filter_parameter(filter, index);
    char text[256];
    snprintf(text, sizeof text, "%d %s %g %g %g %g %s", found->type, found->name, found->initial,
             found->minimum, found->maximum, found->step, found->help);
    assert_string_equal(text, expected);
}

static void comments_become_a_descriptor(void **state)
{
    (void)state;
    const fsc_filter *filter = filter_of(emboss);
    assert_string_equal(filter->name, "mine");
    assert_string_equal(filter->help, "Lights the image from one side");
    assert_string_equal(fsc_filter_file(filter), "dir/mine.cu");
    assert_int_equal(fsc_filter_form_of(filter), FSC_FORM_PORTABLE);
    assert_int_equal(filter->kind, FSC_FILTER_NEIGHBOURHOOD);
    assert_int_equal(filter->parameter_count, 3);
    assert_parameter(filter, 0, "0 distance 2 1 9 1 How far, in pixels");
    assert_parameter(filter, 1, "1 gain 1.5 -4 4 0.1 gain");
    assert_parameter(filter, 2, "2 flip 1 0 1 1 flip");
    fsc_filter_release(filter);
}

/* `emboss` with another line end, and none on its last line. UTF-16 has a zero in each pair. */
static size_t save(char *bytes, const char *mark, const char *line_end, int zero_at)
{
    size_t size = (size_t)sprintf(bytes, "%s", mark);
    for (const char *letter = emboss; letter[1]; letter++) {
        const char same[] = {*letter, '\0'};
        for (const char *part = *letter == '\n' ? line_end : same; *part; part++) {
            bytes[size] = bytes[size + 1] = *part;
            if (zero_at >= 0) {
                bytes[size++ + (size_t)zero_at] = '\0';
            }
            size++;
        }
    }
    return size;
}

static void every_way_of_saving_reads_the_same(void **state)
{
    (void)state;
    static const struct {
        const char *mark;
        int zero_at;
    } encodings[] = {{"", -1}, {"\xEF\xBB\xBF", -1}, {"\xFF\xFE", 1}, {"\xFE\xFF", 0}, {"", 1}};
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (size_t index = 0; index < COUNT(encodings) * COUNT(line_ends); index++) {
        char bytes[4 * sizeof emboss];
        const size_t size = save(bytes, encodings[index / 3].mark, line_ends[index % 3],
                                 encodings[index / 3].zero_at);
        const fsc_filter *filter = NULL;
        assert_int_equal(read_bytes(bytes, size, &filter, NULL), FSC_OK);
        assert_string_equal(fsc_filter_text(filter), emboss);
        fsc_filter_release(filter);
    }
    const fsc_filter *pasted = filter_of("// caf\xE9\npixel\xC2\xA0"
                                         "filter(image s, int x, int y) {}");
    assert_string_equal(pasted->help, "caf?");
    fsc_filter_release(pasted);
}

/* A letter for each argument, with the size of each number, and then both pixel types. */
static void assert_kernel(const char *text, const char *expected)
{
    const fsc_filter *filter = filter_of(text);
    const fsc_raw_kernel *raw = &fsc_user_code_of(filter)->raw;
    char found[128];
    char *end = found + sprintf(found, "%s:%d ", raw->name, raw->line);
    for (const fsc_raw_argument *each = raw->arguments; each < raw->arguments + raw->argument_count;
         each++) {
        const bool is_image = each->role == FSC_RAW_SOURCE || each->role == FSC_RAW_DESTINATION;
        *end++ = each->real && !is_image ? 'f' : "whsdp"[each->role];
        end += is_image ? 0 : sprintf(end, "%d", each->bytes);
    }
    sprintf(end, " %dx%d %dx%d", raw->source.channels, fsc_sample_bytes(raw->source.sample),
            raw->destination.channels, fsc_sample_bytes(raw->destination.sample));
    assert_string_equal(found, expected);
    assert_int_equal(fsc_filter_form_of(filter), FSC_FORM_RAW);
    assert_int_equal(filter->kind, FSC_FILTER_WHOLE_FRAME);
    fsc_filter_release(filter);
}

static void kernels_are_read_as_tutorials_write_them(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {RAW(""), "k:1 w4h4sd 1x4 1x4"},
        {"extern \"C\" __global__\nvoid\nedge (unsigned char const* __restrict__ a, // in, (\n"
         "/* out, */ uint8_t*b, const unsigned width, unsigned int height) {}",
         "edge:3 sdw4h4 1x1 1x1"},
        {"__global__ void grey(const uchar4* const rgba, unsigned char* const grey, int numRows, "
         "int numCols) {}",
         "grey:1 sdh4w4 4x1 1x1"},
        {"void __global__ __launch_bounds__(16 * (8 + 8)) k(float4 *d_Out, uchar d_in[], size_t h, "
         "long long w) {}",
         "k:1 dsh8w8 1x1 4x4"},
        {"// parameter: int t = 1, 0 to 9\n__global__ void k(float *a, float *b, int t, int n, int "
         "m) {}",
         "k:2 sdp4w4h4 1x4 1x4"},
        {"// parameter: float g = 1, 0 to 9\n// parameter: int size = 1, 0 to 9\n__global__ void "
         "k(float g, float *a, int r, float *b, int imageH, int imageW) {}",
         "k:3 f4sp4dh4w4 1x4 1x4"},
        {"// parameter: int size = 1, 0 to 9\n__global__ void k(float *a, float *b, int n, int m, "
         "int maskWidth) {}",
         "k:2 sdw4h4p4 1x4 1x4"},
        {"__global__ void k(float *g_odata, float *g_idata, int w, int h) {}",
         "k:1 dsw4h4 1x4 1x4"},
        {"__global__ void k(float *blurred, float *d_input, int w, int h) {}",
         "k:1 dsw4h4 1x4 1x4"},
        {"typedef unsigned char byte;\n__global__ void k(byte *a, const std::uint8_t *b, short, "
         "int) {}",
         "k:2 dsw2h4 1x1 1x1"},
        {"// parameter: float a = 1, 0 to 2\n// parameter: int b = 1, 0 to 255\n// parameter: bool "
         "c = false\n" RAW(", double a, unsigned char level, bool c = (1, 0)"),
         "k:4 w4h4sdf8p1p1 1x4 1x4"},
        {"__global__ void k(int, int, float *, float *);\n__global__ void clear(int *all) {}\n" RAW(
             ""),
         "k:3 w4h4sd 1x4 1x4"},
        {RAW("") "__global__ void mine(uchar4 *a, uchar4 *b, int w, int h) {}",
         "mine:2 sdw4h4 4x1 4x1"},
        {"#if 0\n#ifdef A\n#endif\n" RAW("") "#else\n// " RAW("")
             RAW("") "#endif\nchar *s = \"\\\" __global__ f(\";",
         "k:7 w4h4sd 1x4 1x4"},
    };
    for (size_t index = 0; index < COUNT(cases); index++) {
        assert_kernel(cases[index][0], cases[index][1]);
    }
}

static void host_code_is_not_compiled(void **state)
{
    (void)state;
    static const struct {
        bool kept;
        const char *line;
    } lines[] = {
        {false, "#include <opencv2/opencv.hpp>"},
        {true, "#define BOTH __host__ __device__"},
        {false, "using namespace cv;"},
        {false, "static const std::string path = \"a;b}\";"},
        {false, "Mat image; int counts[2] = {1, 2};"},
        {true, "const int TILE = (16); typedef struct { int a; } pair;"},
        {true, "struct __align__(8) two { int a, b; };"},
        {true, "typedef struct __align__(8) { int a[(2)]; } also; struct later;"},
        {false, "struct timeval start, stop; static struct stat status;"},
        {false, "struct Image { char *data; ~Image() { stbi_image_free(data); } };"},
        {true, "struct Sum { int a; __device__ int get() const { return a; } };"},
        {true, "__constant__ int taps[3] = {1, 2, 1};"},
        {true, "template <typename T> BOTH T twice(T a) { return a + a; }"},
        {false, "void save(const char *name);"},
        {true, "extern \"C\" {"},
        {true, "__global__ void k(int w, int h, float *in, float *out) { if (w) { } }"},
        {true, "}"},
        {false, "int main() { if (1) { putchar('}'); } k<<<1, 1>>>(1, 1, 0, 0); }"},
    };
    char text[1024] = "";
    char expected[1024] = "";
    for (size_t index = 0; index < COUNT(lines); index++) {
        sprintf(text + strlen(text), "%s\n", lines[index].line);
        sprintf(expected + strlen(expected), "%-*s\n", (int)strlen(lines[index].line),
                lines[index].kept ? lines[index].line : "");
    }
    const fsc_filter *filter = filter_of(text);
    assert_string_equal(fsc_user_code_of(filter)->device_text, expected);
    fsc_filter_release(filter);
}

static void every_fault_has_its_file_and_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "1: there is no filter here"},
        {"\n// parameter: double a = 1, 0 to 2", "2: a parameter starts with its type"},
        {"// parameter: int 2a = 1, 0 to 2", "1: a parameter needs a name"},
        {"// parameter: int From = 1, 0 to 2", "1: every stage has the key \"From\""},
        {"// parameter: bool filter = true", "1: every stage has the key \"filter\""},
        {"// parameter: bool a = true\r\n// parameter: bool A = true", "2: there is already a"},
        {"// parameter: bool a = yes", "1: a needs \"= true\" or \"= false\""},
        {"// parameter: int a", "1: a needs a first value"},
        {"// parameter: int a = 1", "1: a needs its limits"},
        {"// parameter: int a = 1.5, 0 to 2", "1: a is an int"},
        {"// parameter: int a = 1, 0 to 3000000000", "1: a is an int"},
        {"// parameter: float a = 1, 0 to 1e999", "1: the limits of a are too large"},
        {"// parameter: float a = 1, 2 to 0", "1: the first limit of a must be below"},
        {"// parameter: float a = 3, 0 to 2.5", "1: a starts at 3, which is not from 0 to 2.5"},
        {"// parameter: int a = 1, 0 to 2 Help", "1: a comma must come before \"Help\""},
        {"// reach: -1", "1: reach must be"},
        {"// reach: 65536", "1: reach must be"},
        {"// reach: radius", "1: reach must be"},
        {"// reach: 1\n// reach: 1", "2: the reach is already given on line 1"},
        {"\npixel filter(int x, int y) {}", "2: a filter's first arguments"},
        {PORTABLE(",\nfloat gain"),
         "2: the argument \"gain\" has no parameter line to give it a value; add one "
         "such as \"// parameter: float gain = "},
        {"// parameter: int b = 1, 0 to 2\n" RAW(", int pitch, int b"),
         "2: the argument \"pitch\" has no"},
        {RAW(", const float *mask"), "1: the argument \"mask\" cannot be given a value"},
        {"// parameter: int a = 1, 0 to 2\n" PORTABLE(""),
         "2: there is no argument for the parameter \"a\""},
        {"// parameter: int a = 1, 0 to 2\n" RAW(", float a"),
         "2: the argument \"a\" must be an int"},
        {"// parameter: int a = 1, -1 to 2\n" RAW(", unsigned a"),
         "2: the type of \"a\" cannot hold"},
        {"// parameter: bool a = 1\n// parameter: bool b = 0\n" PORTABLE(", bool b, bool a"),
         "3: parameters come in the order of their lines"},
        {"__global__ void k(float *image, int w, int h) {}",
         "1: k needs two sizes and two pointers"},
        {"__global__ void k(float *a, float *b, size_t pitch, int w, int h) {}",
         "1: the argument \"pitch\" has no parameter line to give it a value; rows have no "
         "padding"},
        {RAW(", int channels"), "1: the argument \"channels\" has no parameter line to give it a "
                                "value; unsigned char and float are one grey channel"},
        {"__global__ void k(int w, int h,\nuchar3 *a, uchar3 *b) {}", "2: \"a\" must point to"},
        {"__constant__ int full[1] = {1};\n__constant__ int idle[2];\n__constant__ float "
         "mask[9];\n__global__ void k(int w, int h, float *a, float *b) { *b = full[0] * mask[0]; "
         "}",
         "3: host code is not run, so nothing fills \"mask\""},
        {"__global__ void k(int w, int h, float *a, char *b) {}", "1: \"b\" must point to"},
        {RAW("") "__global__ void j(int w, int h, float *a, float *b) {}",
         "2: both k and j could be"},
    };
    for (size_t index = 0; index < COUNT(cases); index++) {
        const fsc_filter *filter = NULL;
        fsc_error error;
        char expected[256];
        assert_int_equal(read_bytes(cases[index][0], strlen(cases[index][0]), &filter, &error),
                         FSC_ERROR_CONFIG);
        snprintf(expected, sizeof expected, "dir/mine.cu, line %s", cases[index][1]);
        assert_says(&error, expected);
        assert_null(filter);
    }
}

static void limits_are_stated(void **state)
{
    (void)state;
    static char text[FSC_MAX_FILTER_BYTES + 1];
    const fsc_filter *filter = NULL;
    fsc_error error;
    memset(text, '\n', sizeof text);
    memcpy(text, emboss, sizeof emboss - 1);
    assert_int_equal(read_bytes(text, sizeof text - 1, &filter, &error), FSC_OK);
    fsc_filter_release(filter);
    assert_int_equal(read_bytes(text, sizeof text, &filter, &error), FSC_ERROR_CONFIG);
    assert_string_equal(error.message, "dir/mine.cu: a filter's file may be at most 256 KiB");
    assert_int_equal(read_bytes("\x89PNG\0\0", 6, &filter, &error), FSC_ERROR_CONFIG);
    assert_string_equal(error.message, "dir/mine.cu: it is not text in UTF-8 or UTF-16");
    size_t size = 0;
    for (int index = 0; index <= FSC_MAX_PARAMETERS; index++) {
        size += (size_t)sprintf(text + size, "// parameter: bool p%d = true\n", index);
    }
    assert_int_equal(read_bytes(text, size, &filter, &error), FSC_ERROR_CONFIG);
    assert_says(&error, "line 17: a filter may have at most 16 parameters");
}

static void a_spec_can_hold_every_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a/b.c/Edge-glow_2.cu", "Edge-glow_2"},
        {"SOBEL.cu", "my_SOBEL"},
        {"none", "my_none"},
        {"3x3 blur, v1.2.cu", "my_3x3_blur_v1_2"},
        {"-a=b:c\n\xFF.cu", "my_-a_b_c_"},
        {"", "my_"},
        {"gr\xC3\xB6\xC3\x9F.cu", "gr\xC3\xB6\xC3\x9F"},
        {"a234567890123456789012345678901\xC3\xB6.cu", "a234567890123456789012345678901"},
    };
    fsc_filter_set *set = NULL;
    assert_int_equal(fsc_filter_set_create(NULL, &set, NULL), FSC_OK);
    for (size_t index = 0; index < COUNT(cases); index++) {
        char name[FSC_MAX_NAME_LENGTH + 1];
        fsc_chain *chain = NULL;
        assert_int_equal(fsc_filter_name_for_file(cases[index][0], name), index == 1 || index == 2);
        assert_string_equal(name, cases[index][1]);
        assert_int_equal(
            fsc_filter_set_load(set, cases[index][0], emboss, strlen(emboss), NULL, NULL), FSC_OK);
        assert_int_equal(fsc_chain_parse_with(set, name, &chain, NULL), FSC_OK);
        assert_spec(chain, name);
        fsc_chain_destroy(chain);
    }
    fsc_filter_set_destroy(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_become_a_descriptor),
        cmocka_unit_test(every_way_of_saving_reads_the_same),
        cmocka_unit_test(kernels_are_read_as_tutorials_write_them),
        cmocka_unit_test(host_code_is_not_compiled),
        cmocka_unit_test(every_fault_has_its_file_and_line),
        cmocka_unit_test(limits_are_stated),
        cmocka_unit_test(a_spec_can_hold_every_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
