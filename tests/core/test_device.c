/* Holds a device, running fused on frames laid out any way, to the CPU running each stage alone.
 *
 *     test_device DEVICES ROUNDS LARGEST_SIDE [PHOTO]
 *
 * FILTERSCOPE_SEED picks other cases. With no such device it exits 77, for "skipped". */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/sample.h"
#include "random_case.h"

enum { SKIPPED = 77, GUARD_BYTE = 0x5A, LONGEST_CHAIN = 8 };

static fsc_context *device;
static fsc_context *reference;
static image photo;
static dice chance;
static int rounds;
static int largest_side;
static fsc_error error;
static int checked_count;
static int unusable_count;

#define MUST(call)                                                                                 \
    do {                                                                                           \
        if ((call) != FSC_OK) {                                                                    \
            fail_msg("%s: %s", #call, error.message);                                              \
        }                                                                                          \
    } while (0)

/* A frame within a larger allocation, whose other pixels no run may touch. */
typedef struct placed {
    fsc_frame whole;
    fsc_frame frame;
    int left;
} placed;

static fsc_frame host_frame(int width, int height)
{
    fsc_frame frame;
    MUST(fsc_frame_create(NULL, width, height, FSC_MEMORY_HOST, &frame, &error));
    memset(frame.pixels, GUARD_BYTE, frame.stride * (size_t)height);
    return frame;
}

static placed place(int width, int height)
{
    bool tight = dice_roll(&chance, 0, 2) == 0 || width + 8 > FSC_MAX_SIDE;
    placed made = {.left = tight ? 0 : dice_roll(&chance, 0, 4)};
    int whole_width = made.left + width + (tight ? 0 : dice_roll(&chance, 0, 4));
    fsc_memory memory = dice_roll(&chance, 0, 4) ? fsc_context_memory(device)
                                                 : (fsc_memory)dice_roll(&chance, 0, 1);
    MUST(fsc_frame_create(device, whole_width, height, memory, &made.whole, &error));
    fsc_frame guard = host_frame(whole_width, height);
    MUST(fsc_run(device, NULL, &guard, &made.whole, NULL, &error));
    fsc_frame_destroy(&guard);
    made.whole.origin = dice_roll(&chance, 0, 3) ? FSC_ORIGIN_TOP : FSC_ORIGIN_BOTTOM;
    MUST(fsc_frame_crop(&made.whole, made.left, 0, width, height, &made.frame, &error));
    return made;
}

/* Says where a placed frame differs from `expected`, or its surroundings from the guard. */
static bool differs(const placed *result, const fsc_frame *expected, char *where, size_t size)
{
    fsc_frame whole = host_frame(result->whole.width, result->whole.height);
    fsc_frame readable = result->whole;
    readable.opaque = false;
    MUST(fsc_run(device, NULL, &readable, &whole, NULL, &error));
    bool different = false;
    for (int y = 0; y < whole.height && !different; y++) {
        for (int x = -result->left; x < whole.width - result->left && !different; x++) {
            uint32_t got = ((uint32_t *)whole.pixels)[(size_t)y * whole.width + result->left + x];
            uint32_t wanted = x >= 0 && x < expected->width
                                  ? ((uint32_t *)expected->pixels)[(size_t)y * expected->width + x]
                                  : GUARD_BYTE * 0x01010101U;
            different = got != wanted;
            if (different) {
                (void)snprintf(where, size, "at %d,%d it is %08x, not %08x", x, y, got, wanted);
            }
        }
    }
    fsc_frame_destroy(&whole);
    return different;
}

static void check_frame(const fsc_chain *chain, const fsc_frame *input)
{
    fsc_result result;
    if (!is_usable(chain, input, &result)) {
        unusable_count++;
        return;
    }
    checked_count++;
    fsc_frame expected = host_frame(result.width, result.height);
    fsc_run_options options = {.size = sizeof options, .unfused = true};
    MUST(fsc_run(reference, chain, input, &expected, &options, &error));

    bool in_place = result.width == input->width && result.height == input->height &&
                    dice_roll(&chance, 0, 2) == 0;
    placed source = place(input->width, input->height);
    placed destination = in_place ? source : place(result.width, result.height);
    MUST(fsc_run(device, NULL, input, &source.frame, NULL, &error));
    source.frame.opaque &= dice_roll(&chance, 0, 7) != 0;
    options.unfused = dice_roll(&chance, 0, 7) == 0;
    options.asynchronous = dice_roll(&chance, 0, 1);
    MUST(fsc_run(device, chain, &source.frame, &destination.frame, &options, &error));

    char where[128];
    const char *what = "result";
    bool wrong = differs(&destination, &expected, where, sizeof where);
    if (!wrong && !in_place) {
        what = "source";
        wrong = differs(&source, input, where, sizeof where);
    }
    if (wrong) {
        char spec[4096];
        (void)fsc_chain_format(chain, spec, sizeof spec);
        fail_msg("%s on %dx%d (opaque %d, in place %d, unfused %d, strides %zu and %zu): the %s is "
                 "wrong: %s",
                 spec, input->width, input->height, source.frame.opaque, in_place, options.unfused,
                 source.frame.stride, destination.frame.stride, what, where);
    }
    if (!in_place) {
        fsc_frame_destroy(&destination.whole);
    }
    fsc_frame_destroy(&source.whole);
    fsc_frame_destroy(&expected);
}

static void check_picture(const fsc_chain *chain, int width, int height, pattern kind)
{
    fsc_frame input = host_frame(width, height);
    random_paint(&chance, kind, dice_roll(&chance, 0, 2) == 0, &photo.frame, &input);
    check_frame(chain, &input);
    fsc_frame_destroy(&input);
}

static int random_side(void)
{
    const int limits[] = {3, 40, largest_side / 2, largest_side, largest_side};
    return dice_roll(&chance, 1, limits[dice_roll(&chance, 0, 4)]);
}

/* A frame with no pixels. */
static fsc_frame random_shape(void)
{
    int width = random_side();
    return (fsc_frame){.width = width, .height = random_side()};
}

static void check_chain(const fsc_chain *chain, fsc_frame shape)
{
    check_picture(chain, shape.width, shape.height, (pattern)dice_roll(&chance, 0, PATTERN_BLOCKS));
}

static fsc_chain *parsed(const char *spec)
{
    fsc_chain *chain = NULL;
    MUST(fsc_chain_parse(spec, &chain, &error));
    return chain;
}

static void each_filter_with_random_values(void **state)
{
    (void)state;
    /* Alone; between per-pixel stages that fold into it; and between grey planes. */
    const char *const around[][2] = {{"none", "none"},
                                     {"levels=1.7", "invert,grayscale,levels=0.8"},
                                     {"grayscale,box=1", "invert,dilate"}};
    for (int index = 0; index < rounds * fsc_filter_count() * 4; index++) {
        const char *const *specs = around[index % 4 % 3];
        fsc_chain *chain = parsed(specs[0]);
        const fsc_frame shape = random_shape();
        random_usable_stage(&chance, chain, fsc_filter_at(index / 4 % fsc_filter_count()), &shape);
        MUST(fsc_chain_append(chain, specs[1], &error));
        check_chain(chain, shape);
        fsc_chain_destroy(chain);
    }
}

/* Kernels change shape with the radius, so no small one is left to chance. */
static void each_filter_at_its_extremes_and_small_radii(void **state)
{
    (void)state;
    for (int index = 0; index < fsc_filter_count(); index++) {
        const fsc_filter *filter = fsc_filter_at(index);
        for (int number = 0; number < filter->parameter_count; number++) {
            const fsc_parameter *parameter = fsc_filter_parameter(filter, number);
            int steps = strcmp(parameter->name, "radius") == 0 ? 35 : 1;
            for (int step = -1; step <= steps; step++) {
                fsc_chain *chain = parsed(filter->name);
                double value = step < 0 ? parameter->maximum : parameter->minimum + step;
                if (fsc_chain_set(chain, 0, parameter->name, value, NULL) == FSC_OK) {
                    check_chain(chain, random_shape());
                }
                fsc_chain_destroy(chain);
            }
        }
    }
}

static void each_filter_on_odd_shapes_and_flat_frames(void **state)
{
    (void)state;
    int long_side = largest_side < 1000 ? 1100 : FSC_MAX_SIDE;
    for (int index = 0; index < fsc_filter_count(); index++) {
        fsc_chain *chain = parsed(fsc_filter_at(index)->name);
        check_picture(chain, 1, 1, PATTERN_NOISE);
        check_picture(chain, long_side, 2, PATTERN_NOISE);
        check_picture(chain, 3, long_side, PATTERN_BLOCKS);
        check_picture(chain, 67, 45, PATTERN_WHITE);
        check_picture(chain, 67, 45, PATTERN_BLACK);
        fsc_chain_destroy(chain);
    }
}

static void the_largest_windows_on_the_largest_sums(void **state)
{
    (void)state;
    const char *const specs[] = {"box=127",   "median=10",   "bilateral=15",
                                 "box=40",    "gaussian=40", "unsharp=10:40",
                                 "close=127", "median=15",   "adaptive_threshold=81"};
    for (size_t index = 0; index < sizeof specs / sizeof *specs; index++) {
        fsc_chain *chain = parsed(specs[index]);
        for (int transparent = 0; transparent < 2; transparent++) {
            fsc_frame input = host_frame(1101, 37);
            random_paint(&chance, transparent ? PATTERN_BLOCKS : PATTERN_WHITE, transparent,
                         &photo.frame, &input);
            check_frame(chain, &input);
            fsc_frame_destroy(&input);
        }
        fsc_chain_destroy(chain);
    }
}

static void random_chains(void **state)
{
    (void)state;
    for (int round = 0; round < 20 * rounds; round++) {
        const fsc_frame shape = random_shape();
        fsc_chain *chain = parsed("none");
        for (int stages = dice_roll(&chance, 0, LONGEST_CHAIN); stages > 0; stages--) {
            const fsc_filter *filter = fsc_filter_at(dice_roll(&chance, 0, fsc_filter_count() - 1));
            /* Extreme values soon leave a flat frame, on which anything would agree. */
            if (dice_roll(&chance, 0, 2) == 0) {
                random_stage(&chance, chain, filter);
            } else {
                MUST(fsc_chain_append(chain, filter->name, &error));
            }
            random_branch(&chance, chain);
            keep_usable(chain, &shape);
        }
        check_chain(chain, shape);
        fsc_chain_destroy(chain);
    }
}

static void the_whole_photograph(void **state)
{
    (void)state;
    if (largest_side < 1000) {
        skip();
    }
    const char *const specs[] = {"box,sobel",
                                 "box=100",
                                 "gaussian=8",
                                 "median=7",
                                 "dilate=100",
                                 "canny=5:400",
                                 "gaussian=1,sobel,threshold"};
    int count = (int)(sizeof specs / sizeof *specs);
    for (int index = 0; index < fsc_filter_count() + count; index++) {
        fsc_chain *chain =
            parsed(index < count ? specs[index] : fsc_filter_at(index - count)->name);
        check_frame(chain, &photo.frame);
        check_picture(chain, 4001, 2999, index % 2 ? PATTERN_NOISE : PATTERN_PHOTO);
        fsc_chain_destroy(chain);
    }
}

/* Low thresholds far apart leave a maze of weak pixels and few strong ones. */
static void canny_follows_weak_edges(void **state)
{
    (void)state;
    const char *const specs[] = {"canny=0:1100", "box=1,canny=0:330", "gaussian=2,canny=1:70",
                                 "canny=2:300"};
    for (int index = 0; index < 4 * rounds; index++) {
        fsc_chain *chain = parsed(specs[index % 4]);
        check_picture(chain, largest_side + 99, largest_side - index,
                      index % 4 < 3 ? PATTERN_NOISE : PATTERN_PHOTO);
        fsc_chain_destroy(chain);
    }
}

/* Sobel on CUDA takes an approximate root. A 3x3 cell for each pair of gradients tries every sum
 * of squares that does not saturate: the two gradients are always both even or both odd. */
static void sobel_rounds_every_gradient(void **state)
{
    (void)state;
    fsc_frame input = host_frame(3 * 256, 3 * 128);
    uint32_t *pixels = input.pixels;
    for (int index = 0; index < input.width * input.height; index++) {
        int x = index % input.width;
        int y = index / input.width;
        const int levels[3][3] = {{0, 0, 0}, {0, 0, x / 6}, {0, y / 3, x / 3 % 2}};
        pixels[index] = 0xFF000000U | (uint32_t)levels[y % 3][x % 3] * 0x010101U;
    }
    fsc_chain *chain = parsed("sobel");
    check_frame(chain, &input);
    fsc_chain_destroy(chain);
    fsc_frame_destroy(&input);
}

static void histograms_count_every_pixel(void **state)
{
    (void)state;
    for (int round = 0; round < 8; round++) {
        int width = random_side();
        fsc_frame input = host_frame(width, random_side());
        random_paint(&chance, (pattern)(round % PATTERN_COUNT), true, &photo.frame, &input);
        fsc_histogram expected = {0};
        for (size_t index = 0; index < (size_t)input.width * (size_t)input.height; index++) {
            const uint8_t *pixel = (uint8_t *)input.pixels + 4 * index;
            expected.red[pixel[0]]++;
            expected.green[pixel[1]]++;
            expected.blue[pixel[2]]++;
            expected.luma[(9798 * pixel[0] + 19235 * pixel[1] + 3735 * pixel[2] + 16384) >> 15]++;
            expected.clipped_low += memchr(pixel, 0, 3) != NULL;
            expected.clipped_high += memchr(pixel, 255, 3) != NULL;
        }
        placed frame = place(input.width, input.height);
        fsc_histogram counted;
        MUST(fsc_run(device, NULL, &input, &frame.frame, NULL, &error));
        MUST(fsc_frame_histogram(device, &frame.frame, &counted, &error));
        assert_memory_equal(&counted, &expected, sizeof expected);
        fsc_frame_destroy(&frame.whole);
        fsc_frame_destroy(&input);
    }
}

static void frames_may_overlap_in_part(void **state)
{
    (void)state;
    const char *const specs[] = {"none", "invert", "sobel", "box,invert,median", "equalize"};
    fsc_frame input = host_frame(150, 70);
    fsc_frame expected = host_frame(150, 70);
    fsc_frame whole;
    MUST(fsc_frame_create(device, 153, 72, fsc_context_memory(device), &whole, &error));
    for (int index = 0; index < 10; index++) {
        fsc_chain *chain = parsed(specs[index / 2]);
        fsc_frame views[2];
        MUST(fsc_frame_crop(&whole, 0, 0, 150, 70, &views[index % 2], &error));
        MUST(fsc_frame_crop(&whole, 3, 2, 150, 70, &views[1 - index % 2], &error));
        random_paint(&chance, PATTERN_NOISE, false, &photo.frame, &input);
        MUST(fsc_run(reference, chain, &input, &expected, NULL, &error));
        MUST(fsc_run(device, NULL, &input, &views[0], NULL, &error));
        MUST(fsc_run(device, chain, &views[0], &views[1], NULL, &error));
        MUST(fsc_run(device, NULL, &views[1], &input, NULL, &error));
        assert_memory_equal(input.pixels, expected.pixels, input.stride * 70);
        fsc_chain_destroy(chain);
    }
    fsc_frame_destroy(&whole);
    fsc_frame_destroy(&expected);
    fsc_frame_destroy(&input);
}

static void most_cases_were_usable(void **state)
{
    (void)state;
    assert_true(checked_count > 4 * unusable_count);
}

int main(int count, char **arguments)
{
    if (count < 4) {
        (void)fputs("usage: test_device DEVICES ROUNDS LARGEST_SIDE [PHOTO]\n", stderr);
        return 2;
    }
    fsc_context_options options = {.size = sizeof options, .devices = arguments[1]};
    if (fsc_context_create(&options, &device, &error) != FSC_OK) {
        printf("skipped: %s\n", error.message);
        return error.status == FSC_ERROR_NO_DEVICE ? SKIPPED : 1;
    }
    options.devices = "cpu";
    if (fsc_context_create(&options, &reference, &error) != FSC_OK ||
        (count > 4 ? image_load(arguments[4], NULL, &photo, &error)
                   : sample_load(&photo, &error)) != FSC_OK) {
        printf("%s\n", error.message);
        return 1;
    }
    const char *seed = getenv("FILTERSCOPE_SEED");
    chance.state = seed ? strtoull(seed, NULL, 10) : 1;
    rounds = (int)strtol(arguments[2], NULL, 10);
    largest_side = (int)strtol(arguments[3], NULL, 10);
    printf("%s, seed %llu\n", fsc_context_name(device), (unsigned long long)chance.state);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_filter_with_random_values),
        cmocka_unit_test(each_filter_at_its_extremes_and_small_radii),
        cmocka_unit_test(each_filter_on_odd_shapes_and_flat_frames),
        cmocka_unit_test(the_largest_windows_on_the_largest_sums),
        cmocka_unit_test(random_chains),
        cmocka_unit_test(the_whole_photograph),
        cmocka_unit_test(canny_follows_weak_edges),
        cmocka_unit_test(sobel_rounds_every_gradient),
        cmocka_unit_test(histograms_count_every_pixel),
        cmocka_unit_test(frames_may_overlap_in_part),
        cmocka_unit_test(most_cases_were_usable),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    image_destroy(&photo);
    fsc_context_destroy(reference);
    fsc_context_destroy(device);
    return failures != 0;
}
