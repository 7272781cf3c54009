/* Holds a device, on frames of every format laid out any way, to the definitions on the CPU,
 * running each stage alone on RGBA. Around each frame are guard bytes, which no run may touch.
 *
 *     test_formats DEVICES ROUNDS LARGEST_SIDE
 *
 * FILTERSCOPE_SEED picks other cases. With no such device it exits 77, for "skipped". */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "random_case.h"

enum { SKIPPED = 77, GUARD_BYTE = 0x5A, FORMATS = FSC_FORMAT_PLANAR_RGBA32F + 1 };

static fsc_context *device;
static fsc_context *reference;
static dice chance;
static int rounds;
static int largest_side;
static fsc_error error;

static void must(fsc_status status)
{
    if (status != FSC_OK) {
        fail_msg("%s", error.message);
    }
}

static int roll(int low, int high)
{
    return dice_roll(&chance, low, high);
}

/* For each layout, where R, G, B and A are among a pixel's samples or planes; -1 is nowhere. */
static const int places[][4] = {
    [FSC_LAYOUT_RGBA] = {0, 1, 2, 3},       [FSC_LAYOUT_GREY] = {0, 0, 0, -1},
    [FSC_LAYOUT_RGB] = {0, 1, 2, -1},       [FSC_LAYOUT_BGR] = {2, 1, 0, -1},
    [FSC_LAYOUT_BGRA] = {2, 1, 0, 3},       [FSC_LAYOUT_PLANAR_RGB] = {0, 1, 2, -1},
    [FSC_LAYOUT_PLANAR_RGBA] = {0, 1, 2, 3}};

static size_t sample_bytes(fsc_format format)
{
    return fsc_format_pixel_bytes(fsc_format_of(FSC_LAYOUT_GREY, fsc_format_sample(format)));
}

static int plane_count(fsc_format format)
{
    const fsc_layout layout = fsc_format_layout(format);
    return layout == FSC_LAYOUT_PLANAR_RGB ? 3 : (layout == FSC_LAYOUT_PLANAR_RGBA ? 4 : 1);
}

/* NULL for a channel that the format lacks. */
static uint8_t *sample_at(const fsc_frame *frame, int x, int y, int channel)
{
    const int place = places[fsc_format_layout(frame->format)][channel];
    const size_t step = plane_count(frame->format) > 1 ? frame->stride * (size_t)frame->height
                                                       : sample_bytes(frame->format);
    const int row = frame->origin == FSC_ORIGIN_TOP ? y : frame->height - 1 - y;
    return place < 0 ? NULL
                     : (uint8_t *)frame->pixels + (size_t)row * frame->stride +
                           (size_t)x * fsc_format_pixel_bytes(frame->format) + (size_t)place * step;
}

/* A frame among guard bytes, on the host and again in the memory that the device is given. */
typedef struct placed {
    fsc_frame host_bytes;
    fsc_frame device_bytes;
    fsc_frame host;
    fsc_frame given;
} placed;

/* Half have no room to spare, so that a sanitizer sees any read outside them. */
static placed place(int width, int height, fsc_format format)
{
    const int unit = format == FSC_FORMAT_RGBA8 ? 4 : (int)sample_bytes(format);
    const int spare = roll(0, 1) ? 0 : 9;
    const int left = unit * roll(0, spare);
    const int stride = left + width * (int)fsc_format_pixel_bytes(format) + unit * roll(0, spare);
    const int rows = height * plane_count(format);
    const fsc_memory memory = roll(0, 4) ? fsc_context_memory(device) : FSC_MEMORY_HOST;
    placed made;
    must(fsc_frame_create_as(NULL, stride, rows, FSC_FORMAT_GREY8, FSC_MEMORY_HOST,
                             &made.host_bytes, &error));
    must(fsc_frame_create_as(device, stride, rows, FSC_FORMAT_GREY8, memory, &made.device_bytes,
                             &error));
    memset(made.host_bytes.pixels, GUARD_BYTE, (size_t)stride * (size_t)rows);
    made.host = (fsc_frame){(uint8_t *)made.host_bytes.pixels + left,
                            (size_t)stride,
                            width,
                            height,
                            format,
                            .origin = roll(0, 3) ? FSC_ORIGIN_TOP : FSC_ORIGIN_BOTTOM};
    made.given = made.host;
    made.given.pixels = (uint8_t *)made.device_bytes.pixels + left;
    made.given.memory = memory;
    return made;
}

static void upload(placed *frame)
{
    must(fsc_run(device, NULL, &frame->host_bytes, &frame->device_bytes, NULL, &error));
}

static void download(placed *frame)
{
    must(fsc_run(device, NULL, &frame->device_bytes, &frame->host_bytes, NULL, &error));
}

static void release(placed *frame)
{
    fsc_frame_destroy(&frame->host_bytes);
    fsc_frame_destroy(&frame->device_bytes);
}

static fsc_frame host_frame(int width, int height, fsc_layout layout, fsc_sample sample)
{
    fsc_frame frame;
    must(fsc_frame_create_as(NULL, width, height, fsc_format_of(layout, sample), FSC_MEMORY_HOST,
                             &frame, &error));
    return frame;
}

static void store(uint8_t *place, fsc_sample sample, float share)
{
    if (place && sample == FSC_SAMPLE_F32) {
        memcpy(place, &share, sizeof share);
    } else if (place && sample == FSC_SAMPLE_U16) {
        memcpy(place, &(uint16_t){(uint16_t)(share * 65535)}, 2);
    } else if (place) {
        *place = (uint8_t)(share * 255);
    }
}

/* Noise over patches. Some float frames also have every awkward value, here and there. */
static void paint(fsc_frame *frame)
{
    const float awkward[] = {NAN, -NAN, INFINITY, -INFINITY, -0.0F, 0, -0.7F, 1e30F, 1e-41F};
    const fsc_sample sample = fsc_format_sample(frame->format);
    const int rarity = sample == FSC_SAMPLE_F32 && roll(0, 1) ? 8 << roll(0, 8) : 0;
    const float noise = roll(0, 1) ? 1 : 0.02F;
    frame->opaque = roll(0, 2) > 0;
    for (int index = 0; index < 4 * frame->width * frame->height; index++) {
        const int x = index / 4 % frame->width;
        const int y = index / 4 / frame->width;
        const float patch = (float)((x / 9 * 5 + y / 6 * 3 + index % 4) % 8) / 7;
        float share = fminf(patch * (1 - noise) + noise * (float)roll(0, 99999) / 99990, 1);
        if (index % 4 == 3) {
            share = frame->opaque ? 1 : patch;
        } else if (rarity > 0 && roll(0, rarity) == 0) {
            share = awkward[roll(0, 8)];
        }
        store(sample_at(frame, x, y, index % 4), sample, share);
    }
}

static void copy_samples(const fsc_frame *from, fsc_frame *to)
{
    for (int index = 0; index < 4 * from->width * from->height; index++) {
        const int x = index / 4 % from->width;
        const int y = index / 4 / from->width;
        const uint8_t *sample = sample_at(from, x, y, index % 4);
        uint8_t *target = sample_at(to, x, y, index % 4);
        if (sample && target) {
            memcpy(target, sample, sample_bytes(from->format));
        } else {
            store(target, fsc_format_sample(from->format), 1);
        }
    }
    to->opaque = from->opaque || !sample_at(from, 0, 0, 3);
}

static bool agree(const uint8_t *got, const uint8_t *wanted, fsc_format format, float tolerance)
{
    if (memcmp(got, wanted, sample_bytes(format)) == 0) {
        return true;
    }
    if (fsc_format_sample(format) != FSC_SAMPLE_F32) {
        return false;
    }
    const float first = *(const float *)got;
    const float second = *(const float *)wanted;
    /* A negative tolerance is for plain copies, which may keep a NaN's own bits. */
    return tolerance < 0
               ? isnan(first) && isnan(second)
               : tolerance > 0 && fabsf(first - second) <= tolerance * fmaxf(fabsf(second), 1);
}

/* Leaves guard bytes in place of the samples, and then expects nothing else. */
static void check_result(placed *result, const fsc_frame *expected, float tolerance,
                         const char *what)
{
    const fsc_frame *got = &result->host;
    download(result);
    for (int wipe = 0; wipe < 2; wipe++) {
        for (int index = 0; index < 4 * got->width * got->height; index++) {
            const int x = index / 4 % got->width;
            const int y = index / 4 / got->width;
            uint8_t *sample = sample_at(got, x, y, index % 4);
            if (sample && wipe) {
                memset(sample, GUARD_BYTE, sample_bytes(got->format));
            } else if (sample && !agree(sample, sample_at(expected, x, y, index % 4), got->format,
                                        tolerance)) {
                fail_msg("%s: channel %d is wrong at %d,%d", what, index % 4, x, y);
            }
        }
    }
    const uint8_t *bytes = result->host_bytes.pixels;
    for (size_t index = 0; index < got->stride * (size_t)result->host_bytes.height; index++) {
        if (bytes[index] != GUARD_BYTE) {
            fail_msg("%s: guard byte %zu was written", what, index);
        }
    }
}

/* Devices may differ a little where floats pass through box, or through pow. */
static bool ends_inexactly(const fsc_chain *chain, const fsc_frame *source)
{
    const fsc_filter *last = fsc_chain_filter(chain, fsc_chain_length(chain) - 1);
    fsc_result result;
    return is_usable(chain, source, &result) &&
           fsc_format_sample(result.format) == FSC_SAMPLE_F32 &&
           (last == fsc_filter_find("box") || last == fsc_filter_find("levels"));
}

static fsc_units random_units(fsc_sample sample)
{
    const float full = fsc_format_range(fsc_format_of(FSC_LAYOUT_GREY, sample), NULL).white;
    const fsc_units choices[] = {{.range = {0, 0}},
                                 {.range = {0, floorf(full / 4) + 1}},
                                 {.range = {sample == FSC_SAMPLE_F32 ? -2 : 0, full}},
                                 {.no_data = full, .has_no_data = true},
                                 {.linear = true}};
    return choices[roll(0, 1) ? 0 : roll(1, 4)];
}

/* A frame with no pixels. Half have aligned rows, which the fastest code needs. */
static fsc_frame shape_near(int width, int height, fsc_format format)
{
    return (fsc_frame){
        .width = roll(0, 1) ? width : (width + 7) / 8 * 8, .height = height, .format = format};
}

static void check_run(const fsc_chain *chain, fsc_frame shape, fsc_format to)
{
    const int width = shape.width;
    const int height = shape.height;
    const fsc_format from = shape.format;
    fsc_result result;
    assert_true(is_usable(chain, &shape, &result));
    const bool inexact = ends_inexactly(chain, &shape);
    to = inexact ? fsc_format_of(fsc_format_layout(to), FSC_SAMPLE_F32) : to;
    const bool in_place =
        from == to && result.width == width && result.height == height && roll(0, 3) == 0;
    placed source = place(width, height, from);
    placed destination = in_place ? source : place(result.width, result.height, to);
    paint(&source.host);
    source.given.opaque = source.host.opaque && roll(0, 7) > 0;

    fsc_frame input = host_frame(width, height, FSC_LAYOUT_RGBA, fsc_format_sample(from));
    fsc_frame expected =
        host_frame(result.width, result.height,
                   fsc_format_layout(to) == FSC_LAYOUT_GREY ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA,
                   fsc_format_sample(to));
    copy_samples(&source.host, &input);
    fsc_run_options options = {.size = sizeof options,
                               .unfused = true,
                               .source_units = random_units(fsc_format_sample(from))};
    options.destination_range = roll(0, 7) ? (fsc_range){0, 0} : (fsc_range){0, inexact ? 1 : 100};
    must(fsc_run(reference, chain, &input, &expected, &options, &error));

    upload(&source);
    upload(&destination);
    options.unfused = roll(0, 7) == 0;
    options.asynchronous = roll(0, 1);
    must(fsc_run(device, chain, &source.given, &destination.given, &options, &error));
    char what[4096];
    const int used =
        snprintf(what, sizeof what,
                 "%dx%d, %s to %s (opaque %d, in place %d, unfused %d, white %g): ", width, height,
                 fsc_format_name(from), fsc_format_name(to), source.given.opaque, in_place,
                 options.unfused, options.source_units.range.white);
    (void)fsc_chain_format(chain, what + used, sizeof what - (size_t)used);
    int passes = 0;
    fsc_pass_summary first;
    must(
        fsc_explain_run(reference, chain, &input, &expected, &options, &first, 1, &passes, &error));
    const float tolerance = inexact ? 1e-6F * (float)passes : 0;
    check_result(&destination, &expected, passes == 1 && first.stages == 0 ? -1 : tolerance, what);
    if (!in_place) {
        check_result(&source, &input, 0, what);
        release(&destination);
    }
    release(&source);
    fsc_frame_destroy(&input);
    fsc_frame_destroy(&expected);
}

static int random_side(int largest)
{
    const int limits[] = {3, 20, largest, largest};
    return roll(1, limits[roll(0, 3)]);
}

/* Long one way and short the other, which crosses many tiles at little cost to the definitions. */
static fsc_frame long_shape(fsc_format format)
{
    const int sides[] = {random_side(largest_side), random_side(largest_side / 8 + 8)};
    const int wide = roll(0, 2) > 0;
    return shape_near(sides[!wide], sides[wide], format);
}

static fsc_chain *parsed(const char *spec)
{
    fsc_chain *chain = NULL;
    must(fsc_chain_parse(spec, &chain, &error));
    return chain;
}

static void every_format_converts_to_every_other(void **state)
{
    (void)state;
    for (int pair = 0; pair < FORMATS * FORMATS; pair++) {
        check_run(NULL,
                  shape_near(random_side(largest_side), roll(1, 4), (fsc_format)(pair / FORMATS)),
                  (fsc_format)(pair % FORMATS));
    }
}

static void each_filter_on_grey_and_rgba_of_each_type(void **state)
{
    (void)state;
    for (int index = 0; index < rounds * 6 * fsc_filter_count(); index++) {
        const fsc_frame shape =
            shape_near(random_side(largest_side / 2), random_side(16), (fsc_format)(index % 6));
        fsc_chain *chain = parsed("none");
        random_usable_stage(&chance, chain, fsc_filter_at(index / 6 % fsc_filter_count()), &shape);
        fsc_result result = {0};
        assert_true(fsc_chain_length(chain) == 1 && is_usable(chain, &shape, &result));
        check_run(chain, shape, result.format);
        fsc_chain_destroy(chain);
    }
}

/* Tuned code changes its method with the radius, so no small one is left to chance. */
static void tuned_filters_on_one_channel(void **state)
{
    (void)state;
    static const struct {
        const char *spec;
        int most;
    } filters[] = {{"sobel", 0},
                   {"sobel=axis=x", 0},
                   {"sobel=axis=y:border=replicate", 0},
                   {"box", 127},
                   {"box=border=replicate", 9},
                   {"gaussian", 40},
                   {"gaussian=border=replicate", 3},
                   {"median", 15},
                   {"erode", 127},
                   {"dilate", 127},
                   {"erode=shape=ellipse", 15},
                   {"dilate=shape=cross", 15}};
    const double sizes[] = {0.5, 1,  2,  3,  4,  5,  6,  7,  8,   9,  12,
                            15,  16, 17, 31, 32, 33, 40, 64, 100, 127};
    const int size_count = (int)(sizeof sizes / sizeof *sizes);
    for (int index = 0; index < rounds * size_count * (int)(sizeof filters / sizeof *filters);
         index++) {
        const size_t which = (size_t)(index / size_count) % (sizeof filters / sizeof *filters);
        const double size = sizes[index % size_count];
        fsc_chain *chain = parsed(filters[which].spec);
        const char *name = fsc_filter_parameter(fsc_chain_filter(chain, 0), 0)->name;
        const bool usable = filters[which].most == 0
                                ? size < 3
                                : size <= filters[which].most &&
                                      fsc_chain_set(chain, 0, name, size, NULL) == FSC_OK;
        for (int type = FSC_FORMAT_GREY16; usable && type <= FSC_FORMAT_GREY32F; type++) {
            /* The definition of a large median is too slow for more. */
            if (size > 4 && strcmp(filters[which].spec, "median") == 0) {
                check_run(chain,
                          shape_near(random_side(largest_side / 2), roll(1, 5), (fsc_format)type),
                          (fsc_format)type);
            } else {
                check_run(chain, long_shape((fsc_format)type), (fsc_format)type);
            }
        }
        fsc_chain_destroy(chain);
    }
}

static void random_chains_between_any_formats(void **state)
{
    (void)state;
    const char *const conversions[] = {"convert=8", "convert=16", "convert=float"};
    for (int round = 0; round < 60 * rounds; round++) {
        const fsc_frame shape = long_shape((fsc_format)roll(0, FORMATS - 1));
        fsc_chain *chain = parsed("none");
        for (int stages = roll(1, 5); stages > 0 && !ends_inexactly(chain, &shape); stages--) {
            const fsc_filter *filter = fsc_filter_at(roll(0, fsc_filter_count() - 1));
            if (fsc_filter_moves_pixels(filter)) {
                random_stage(&chance, chain, filter); /* most of their defaults change nothing */
            } else {
                must(fsc_chain_append(chain, roll(0, 4) ? filter->name : conversions[roll(0, 2)],
                                      &error));
            }
            random_branch(&chance, chain);
            keep_usable(chain, &shape);
        }
        check_run(chain, shape, (fsc_format)roll(0, FORMATS - 1));
        fsc_chain_destroy(chain);
    }
}

static void statistics_are_the_same_in_every_format(void **state)
{
    (void)state;
    for (int format = 0; format < FORMATS; format++) {
        placed frame = place(random_side(largest_side), random_side(70), (fsc_format)format);
        const fsc_units units = random_units(fsc_format_sample((fsc_format)format));
        const double low = roll(0, 500) / 10.0;
        paint(&frame.host);
        upload(&frame);
        fsc_histogram counts[2];
        fsc_range found[2];
        must(fsc_frame_histogram_in(reference, &frame.host, &units, counts, &error));
        must(fsc_frame_histogram_in(device, &frame.given, &units, counts + 1, &error));
        must(fsc_frame_percentiles(reference, &frame.host, &units, low, 100, found, &error));
        must(fsc_frame_percentiles(device, &frame.given, &units, low, 100, found + 1, &error));
        assert_memory_equal(counts, counts + 1, sizeof *counts);
        assert_memory_equal(found, found + 1, sizeof *found);
        release(&frame);
    }
}

int main(int count, char **arguments)
{
    if (count < 4) {
        (void)fputs("usage: test_formats DEVICES ROUNDS LARGEST_SIDE\n", stderr);
        return 2;
    }
    fsc_context_options options = {.size = sizeof options, .devices = arguments[1]};
    if (fsc_context_create(&options, &device, &error) != FSC_OK) {
        printf("skipped: %s\n", error.message);
        return error.status == FSC_ERROR_NO_DEVICE ? SKIPPED : 1;
    }
    options.devices = "cpu";
    if (setenv("FILTERSCOPE_KERNELS", "portable", 1) != 0 ||
        fsc_context_create(&options, &reference, &error) != FSC_OK) {
        printf("%s\n", error.message);
        return 1;
    }
    const char *seed = getenv("FILTERSCOPE_SEED");
    chance.state = seed ? strtoull(seed, NULL, 10) : 1;
    rounds = (int)strtol(arguments[2], NULL, 10);
    largest_side = (int)strtol(arguments[3], NULL, 10);
    printf("%s, seed %llu\n", fsc_context_name(device), (unsigned long long)chance.state);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_converts_to_every_other),
        cmocka_unit_test(each_filter_on_grey_and_rgba_of_each_type),
        cmocka_unit_test(tuned_filters_on_one_channel),
        cmocka_unit_test(random_chains_between_any_formats),
        cmocka_unit_test(statistics_are_the_same_in_every_format),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fsc_context_destroy(reference);
    fsc_context_destroy(device);
    return failures != 0;
}
