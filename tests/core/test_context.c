/* Contexts, plans and misuse. Tests that need a GPU use one, real or emulated, or are skipped. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filterscope/filterscope.h>

#include "engine/context.h"
#if FSC_WITH_CUDA
#include "backends/cuda/runtime.h"
#endif

static fsc_error error;

static void check_refusal(fsc_status got, fsc_status wanted, const char *words)
{
    if (got != wanted || !strstr(error.message, words)) {
        fail_msg("expected %d with \"%s\", but got %d with \"%s\"", wanted, words, got,
                 error.message);
    }
}

static fsc_status try_devices(const char *devices, fsc_context **context)
{
    fsc_context_options options = {.size = sizeof options, .devices = devices};
    return fsc_context_create(&options, context, &error);
}

static fsc_context *context_on(const char *devices)
{
    fsc_context *context = NULL;
    fsc_status status = try_devices(devices, &context);
    if (status == FSC_ERROR_NO_DEVICE) {
        skip();
    }
    assert_int_equal(status, FSC_OK);
    return context;
}

static fsc_chain *parsed(const char *spec)
{
    fsc_chain *chain = NULL;
    assert_int_equal(fsc_chain_parse(spec, &chain, &error), FSC_OK);
    return chain;
}

static fsc_frame grey_frame(fsc_context *context, int width, int height)
{
    fsc_frame host;
    fsc_frame frame;
    assert_int_equal(fsc_frame_create(NULL, width, height, FSC_MEMORY_HOST, &host, NULL), FSC_OK);
    for (int index = 0; index < width * height; index++) {
        ((uint32_t *)host.pixels)[index] = 0xFF646464;
    }
    host.opaque = true;
    fsc_memory memory = fsc_context_memory(context);
    assert_int_equal(fsc_frame_create(context, width, height, memory, &frame, NULL), FSC_OK);
    assert_int_equal(fsc_run(context, NULL, &host, &frame, NULL, NULL), FSC_OK);
    fsc_frame_destroy(&host);
    return frame;
}

/* A pass is its stages' bits in hexadecimal, and a "g" if it writes grey. */
static void check_passes(fsc_context *context, const char *spec, bool opaque, const char *wanted)
{
    fsc_chain *chain = parsed(spec);
    fsc_pass_summary passes[8];
    int count = 0;
    assert_int_equal(fsc_explain(context, chain, opaque, passes, 8, &count, &error), FSC_OK);
    char got[64] = "";
    for (int index = 0; index < count; index++) {
        size_t used = strlen(got);
        (void)snprintf(got + used, sizeof got - used, "%s%x%s", index ? " " : "",
                       (unsigned)passes[index].stages, passes[index].writes_grey ? "g" : "");
    }
    assert_string_equal(got, wanted);
    fsc_chain_destroy(chain);
}

static void chains_are_fused(void **state)
{
    (void)state;
    fsc_context *context = context_on("cpu");
    check_passes(context, "none", true, "0");
    check_passes(context, "levels=2,invert,grayscale,threshold", true, "f");
    check_passes(context, "invert,median,levels=2", true, "7");
    check_passes(context, "gaussian=1,sobel,threshold", true, "1g 6");
    check_passes(context, "gaussian=1,sobel,threshold", false, "1 6");
    check_passes(context, "grayscale,median,dilate,invert", true, "3g c");
    check_passes(context, "gaussian=2,threshold=otsu=true,open=2:ellipse,close=2:ellipse", true,
                 "1g 2g c");
    check_passes(context, "threshold,open,close,invert", false, "f");
    check_passes(context, "canny,median,invert,open", true, "1g 6g 8");
    check_passes(context, "threshold,box,open", true, "3g 4g 4");
    check_passes(context, "box=2:iterations=2,invert=enabled=false,median", true, "1 1 4");
    fsc_context_destroy(context);
}

static void device_lists_are_read(void **state)
{
    (void)state;
    fsc_context *context = context_on("CPU, cpu");
    assert_int_equal(fsc_context_device_count(context), 2);
    assert_null(fsc_context_fallback_reason(context));
    fsc_context_destroy(context);
    const char *const wrong[] = {"", "gpu", "cuda:", "cuda:-1", "cuda:1x", "cpu,", "cpu,auto"};
    for (size_t index = 0; index < sizeof wrong / sizeof *wrong; index++) {
        check_refusal(try_devices(wrong[index], &context), FSC_ERROR_CONFIG, "is not a device");
    }
    check_refusal(try_devices("cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu,cpu",
                              &context),
                  FSC_ERROR_CONFIG, "at most 16");
    assert_int_equal(try_devices("cuda:99", &context), FSC_ERROR_NO_DEVICE);
    assert_null(context);

    context = context_on("auto");
    assert_int_equal(fsc_context_fallback_reason(context) != NULL,
                     fsc_context_device(context, 0) == FSC_DEVICE_CPU);
    fsc_context_destroy(context);
}

static void wrong_frames_and_options_are_named(void **state)
{
    (void)state;
    fsc_context *context = context_on("cpu");
    fsc_frame good = grey_frame(context, 8, 4);
    fsc_frame bad = good;
    bad.stride = 28;
    check_refusal(fsc_run(context, NULL, &bad, &good, NULL, &error), FSC_ERROR_ARGUMENT, "stride");
    bad = good;
    bad.pixels = (char *)good.pixels + 2;
    check_refusal(fsc_run(context, NULL, &good, &bad, NULL, &error), FSC_ERROR_ARGUMENT,
                  "destination's address");
    bad = good;
    bad.height = 3;
    check_refusal(fsc_run(context, NULL, &good, &bad, NULL, &error), FSC_ERROR_ARGUMENT,
                  "8x4 but the destination 8x3");
    bad = good;
    bad.format = (fsc_format)99;
    check_refusal(fsc_run(context, NULL, &bad, &good, NULL, &error), FSC_ERROR_UNSUPPORTED,
                  "format 99");
    fsc_run_options options = {0};
    check_refusal(fsc_run(context, NULL, &good, &good, &options, &error), FSC_ERROR_ARGUMENT,
                  "size field");
    options = (fsc_run_options){.size = sizeof options, .stage_count = 1};
    check_refusal(fsc_run(context, NULL, &good, &good, &options, &error), FSC_ERROR_ARGUMENT,
                  "stages");
    check_refusal(fsc_frame_crop(&good, 4, 0, 5, 1, &bad, &error), FSC_ERROR_ARGUMENT,
                  "not inside");
    check_refusal(fsc_frame_check_size(65536, 1, &error), FSC_ERROR_LIMIT, "65,535");
    check_refusal(fsc_frame_check_size(25000, 20001, &error), FSC_ERROR_LIMIT, "500 megapixels");
    assert_int_equal(fsc_frame_check_size(25000, 20000, &error), FSC_OK);
    fsc_frame_destroy(&good);
    fsc_context_destroy(context);
}

static bool always(void *data)
{
    (void)data;
    return true;
}

static void options_from_an_older_header_end_early(void **state)
{
    (void)state;
    fsc_context *context = context_on("cpu");
    fsc_chain *chain = parsed("invert,levels=2,box");
    fsc_frame frame = grey_frame(context, 8, 4);
    fsc_run_options options = {.size = sizeof options, .stage_count = 1, .cancelled = always};
    check_refusal(fsc_run(context, chain, &frame, &frame, &options, &error), FSC_ERROR_CANCELLED,
                  "cancelled");
    options.size = offsetof(fsc_run_options, cancelled);
    assert_int_equal(fsc_run(context, chain, &frame, &frame, &options, &error), FSC_OK);
    assert_int_equal(*(uint32_t *)frame.pixels, 0xFF9B9B9B);
    fsc_frame_destroy(&frame);
    fsc_chain_destroy(chain);
    fsc_context_destroy(context);
}

static void options_from_a_newer_header_must_be_unset(void **state)
{
    (void)state;
    struct {
        fsc_context_options known;
        uint8_t later[16];
    } for_context = {.known = {.size = sizeof for_context, .devices = "cpu"}};
    struct {
        fsc_run_options known;
        uint8_t later[16];
    } for_run = {.known.size = sizeof for_run};
    fsc_context *context = NULL;
    assert_int_equal(fsc_context_create(&for_context.known, &context, &error), FSC_OK);
    fsc_frame frame = grey_frame(context, 8, 4);
    assert_int_equal(fsc_run(context, NULL, &frame, &frame, &for_run.known, &error), FSC_OK);

    fsc_context *refused = NULL;
    for_context.later[0] = 1;
    check_refusal(fsc_context_create(&for_context.known, &refused, &error), FSC_ERROR_UNSUPPORTED,
                  "needs a newer library");
    assert_null(refused);
    for_run.later[15] = 1;
    check_refusal(fsc_run(context, NULL, &frame, &frame, &for_run.known, &error),
                  FSC_ERROR_UNSUPPORTED, "needs a newer library");
    for_run.known.size = SIZE_MAX / 2;
    check_refusal(fsc_run(context, NULL, &frame, &frame, &for_run.known, &error),
                  FSC_ERROR_ARGUMENT, "size field");
    fsc_frame_destroy(&frame);
    fsc_context_destroy(context);
}

/* The library writes this struct, so its tail may hold anything. */
static void a_newer_device_description_is_filled_as_far_as_is_known(void **state)
{
    (void)state;
    fsc_context_destroy(context_on("cuda"));
    struct {
        fsc_device_info known;
        uint8_t later[8];
    } info;
    memset(&info, 0xEE, sizeof info);
    info.known.size = sizeof info;
    assert_int_equal(fsc_device_describe(0, &info.known, &error), FSC_OK);
    assert_int_equal(info.known.size, sizeof info.known);
    assert_int_equal(info.later[0], 0xEE);
}

/* The child runs a chain, destroys everything, and exits with the status of its run. */
static void check_forked_child(const char *devices, fsc_status wanted)
{
    const fsc_context_options options = {.size = sizeof options, .devices = devices, .threads = 4};
    fsc_context *context = NULL;
    if (fsc_context_create(&options, &context, &error) == FSC_ERROR_NO_DEVICE) {
        skip();
    }
    fsc_chain *chain = parsed("box,invert,median");
    fsc_frame frame = grey_frame(context, 640, 480);
    fsc_timer *timer = NULL;
    assert_int_equal(fsc_timer_create(context, 2, &timer, &error), FSC_OK);
    assert_int_equal(fsc_run(context, chain, &frame, &frame, NULL, &error), FSC_OK);
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGSEGV, SIG_DFL);
        alarm(60);
        const fsc_status status = fsc_run(context, chain, &frame, &frame, NULL, &error);
        const bool wrong = status == FSC_OK && ((uint32_t *)frame.pixels)[640 * 479] != 0xFF646464;
        fsc_timer_destroy(timer);
        fsc_frame_destroy(&frame);
        fsc_context_destroy(context);
        _exit(wrong ? 99 : (int)status);
    }
    int ending = 0;
    assert_int_equal(waitpid(child, &ending, 0), child);
    assert_true(WIFEXITED(ending));
    assert_int_equal(WEXITSTATUS(ending), wanted);
    assert_int_equal(fsc_run(context, chain, &frame, &frame, NULL, &error), FSC_OK);
    fsc_timer_destroy(timer);
    fsc_frame_destroy(&frame);
    fsc_chain_destroy(chain);
    fsc_context_destroy(context);
}

static void a_forked_child_can_use_and_destroy_a_cpu_context(void **state)
{
    (void)state;
    check_forked_child("cpu", FSC_OK);
    check_forked_child("cpu,cpu", FSC_OK);
}

static void a_forked_child_is_refused_the_gpu_and_can_destroy_its_context(void **state)
{
    (void)state;
    check_forked_child("cuda", FSC_ERROR_NO_DEVICE);
    check_forked_child("cuda,cpu", FSC_ERROR_NO_DEVICE);
}

/* Contained, TensorMemoryLeak, MpsClientTerminated and ExternalDevice, by number. */
static void errors_that_last_are_a_lost_device(void **state)
{
    (void)state;
#if FSC_WITH_CUDA
    const int lasting[] = {226, 721, 810, 911, cudaErrorIllegalAddress};
    for (size_t index = 0; index < sizeof lasting / sizeof *lasting; index++) {
        assert_int_equal(fsc_cuda_check((cudaError_t)lasting[index], "run", &error),
                         FSC_ERROR_DEVICE_LOST);
    }
    assert_int_equal(fsc_cuda_check(cudaErrorInvalidValue, "run", &error), FSC_ERROR_DEVICE);
#else
    skip();
#endif
}

static void messages_stay_one_line_of_whole_characters(void **state)
{
    (void)state;
    (void)fsc_fail(&error, FSC_ERROR_IO, "a\nb\033[2J");
    assert_string_equal(error.message, "a?b?[2J");
    for (int round = 0; round < FSC_MESSAGE_SIZE; round++) {
        (void)fsc_fail(&error, FSC_ERROR_IO, "\xE2\x82\xAC%s", error.message);
    }
    size_t length = strlen(error.message);
    assert_string_equal(error.message + length - 6, "\xE2\x82\xAC...");
}

static void host_memory_is_not_taken_for_the_gpus(void **state)
{
    (void)state;
    fsc_context *context = context_on("cuda");
    uint32_t pixels[4] = {0};
    fsc_frame frame = {pixels, 8, 2, 2, FSC_FORMAT_RGBA8, FSC_MEMORY_CUDA, FSC_ORIGIN_TOP, false};
    fsc_chain *chain = parsed("invert");
    check_refusal(fsc_run(context, chain, &frame, &frame, NULL, &error), FSC_ERROR_ARGUMENT,
                  "marked as CUDA memory");
    frame.memory = FSC_MEMORY_HOST;
    assert_int_equal(fsc_run(context, chain, &frame, &frame, NULL, &error), FSC_OK);
    assert_int_equal(pixels[3], 0xFFFFFF);
    fsc_chain_destroy(chain);
    fsc_context_destroy(context);
}

/* Square, so that a filter which turns the frame still fits it. */
enum { FAR_WIDTH = 72, FAR_HEIGHT = 72 };

/* Runs every filter from and to a frame whose rows are spread over more than 2^32 bytes. */
static void check_far_rows(fsc_context *context, void *store, size_t size)
{
    fsc_frame near[2];
    for (int index = 0; index < 2; index++) {
        assert_int_equal(
            fsc_frame_create(NULL, FAR_WIDTH, FAR_HEIGHT, FSC_MEMORY_HOST, &near[index], NULL),
            FSC_OK);
    }
    fsc_frame far = near[0];
    far.pixels = store;
    far.stride = size / FAR_HEIGHT / 16 * 16;
    far.memory = fsc_context_memory(context);
    for (int index = 0; index < fsc_filter_count(); index++) {
        for (uint32_t at = 0; at < FAR_WIDTH * FAR_HEIGHT; at++) {
            ((uint32_t *)near[0].pixels)[at] = at * at * 2654435761U | 0xFF000000U;
        }
        near[0].opaque = true;
        fsc_chain *chain = parsed(fsc_filter_at(index)->name);
        assert_int_equal(fsc_run(context, chain, &near[0], &far, NULL, &error), FSC_OK);
        assert_int_equal(fsc_run(context, chain, &far, &near[1], NULL, &error), FSC_OK);
        for (int turn = 0; turn < 2; turn++) {
            assert_int_equal(fsc_run(context, chain, &near[0], &near[0], NULL, &error), FSC_OK);
        }
        assert_memory_equal(near[0].pixels, near[1].pixels, near[0].stride * FAR_HEIGHT);
        fsc_chain_destroy(chain);
    }
    fsc_frame_destroy(&near[0]);
    fsc_frame_destroy(&near[1]);
}

static const size_t far_size = (size_t)5 << 30;

static void offsets_are_64_bit_on_the_cpu(void **state)
{
    (void)state;
    void *store = mmap(NULL, far_size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (store == MAP_FAILED) {
        skip();
    }
    fsc_context *context = context_on("cpu");
    check_far_rows(context, store, far_size);
    fsc_context_destroy(context);
    (void)munmap(store, far_size);
}

static void offsets_are_64_bit_on_a_gpu(void **state)
{
    (void)state;
    fsc_context *context = context_on("cuda");
    void *store = NULL;
    fsc_device *device = context->devices.list[0];
    if (device->backend->allocate(device, FSC_MEMORY_CUDA, far_size, &store, NULL) == FSC_OK) {
        check_far_rows(context, store, far_size);
        device->backend->release(store, FSC_MEMORY_CUDA);
    }
    fsc_context_destroy(context);
    if (!store) {
        skip();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_are_fused),
        cmocka_unit_test(device_lists_are_read),
        cmocka_unit_test(wrong_frames_and_options_are_named),
        cmocka_unit_test(options_from_an_older_header_end_early),
        cmocka_unit_test(options_from_a_newer_header_must_be_unset),
        cmocka_unit_test(a_newer_device_description_is_filled_as_far_as_is_known),
        cmocka_unit_test(a_forked_child_can_use_and_destroy_a_cpu_context),
        cmocka_unit_test(a_forked_child_is_refused_the_gpu_and_can_destroy_its_context),
        cmocka_unit_test(errors_that_last_are_a_lost_device),
        cmocka_unit_test(messages_stay_one_line_of_whole_characters),
        cmocka_unit_test(host_memory_is_not_taken_for_the_gpus),
        cmocka_unit_test(offsets_are_64_bit_on_the_cpu),
        cmocka_unit_test(offsets_are_64_bit_on_a_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
