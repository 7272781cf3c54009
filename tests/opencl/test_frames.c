/* Frames in OpenCL memory, through the C API. It needs two devices, and is skipped without. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <filterscope/filterscope.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SKIPPED = 77, SIDE = 24 };

static fsc_error error;
static uint8_t pattern[SIDE][SIDE][4];
static const fsc_frame picture = {
    .pixels = pattern, .stride = sizeof *pattern, .width = SIDE, .height = SIDE};

static fsc_context *context_on(const char *devices)
{
    const fsc_context_options options = {.size = sizeof options, .devices = devices};
    fsc_context *context = NULL;
    assert_int_equal(fsc_context_create(&options, &context, &error), FSC_OK);
    return context;
}

static fsc_frame created_on(fsc_context *context)
{
    fsc_frame frame;
    assert_int_equal(fsc_frame_create(context, SIDE, SIDE, FSC_MEMORY_OPENCL, &frame, &error),
                     FSC_OK);
    return frame;
}

static void copy(fsc_context *context, const fsc_frame *from, fsc_frame *to)
{
    assert_int_equal(fsc_run(context, NULL, from, to, NULL, &error), FSC_OK);
}

static void a_context_names_its_devices(void **state)
{
    (void)state;
    fsc_context *context = context_on("cpu, opencl:1");
    assert_int_equal(fsc_context_memory(context), FSC_MEMORY_OPENCL);
    assert_int_equal(fsc_context_device(context, 0), FSC_DEVICE_OPENCL);
    assert_string_equal(fsc_context_device_id(context, 0), "opencl:1");
    assert_string_equal(fsc_context_device_id(context, 1), "cpu");
    assert_null(fsc_context_device_id(context, 2));
    fsc_context_destroy(context);
}

static void any_context_copies_a_frame_that_outlives_its_own(void **state)
{
    (void)state;
    const char *const lists[] = {"opencl:0", "opencl:1", "cpu"};
    for (int turn = 0; turn < 6; turn++) {
        fsc_context *owners[] = {context_on("opencl:0"), context_on(lists[turn % 2])};
        fsc_frame frames[] = {created_on(owners[0]), created_on(owners[1])};
        fsc_context_destroy(owners[0]);
        fsc_context_destroy(owners[1]);
        uint8_t found[SIDE][SIDE][4] = {0};
        fsc_frame result = picture;
        result.pixels = found;
        fsc_context *user = context_on(lists[turn / 2]);
        copy(user, &picture, &frames[0]);
        copy(user, &frames[0], &frames[1]);
        copy(user, &frames[1], &result);
        assert_memory_equal(found, pattern, sizeof pattern);
        fsc_context_destroy(user);
        fsc_frame_destroy(&frames[0]);
        fsc_frame_destroy(&frames[1]);
    }
}

static void memory_that_is_not_opencl_s_is_refused(void **state)
{
    (void)state;
    fsc_context *contexts[] = {context_on("opencl"), context_on("cpu")};
    fsc_frame own = created_on(contexts[0]);
    fsc_frame wrong[] = {picture, own};
    wrong[0].memory = FSC_MEMORY_OPENCL;
    wrong[1].stride += 4;
    uint8_t found[SIDE][SIDE][4];
    fsc_frame result = picture;
    result.pixels = found;
    for (int turn = 0; turn < 4; turn++) {
        assert_int_equal(fsc_run(contexts[turn / 2], NULL, &wrong[turn % 2], &result, NULL, &error),
                         FSC_ERROR_ARGUMENT);
        assert_non_null(strstr(error.message, "marked as OpenCL memory"));
    }
    assert_int_equal(fsc_frame_create(contexts[1], 1, 1, FSC_MEMORY_OPENCL, &result, &error),
                     FSC_ERROR_ARGUMENT);
    fsc_frame_destroy(&own);
    fsc_context_destroy(contexts[0]);
    fsc_context_destroy(contexts[1]);
}

static void a_forked_child_is_refused_and_may_destroy(void **state)
{
    (void)state;
    fsc_context *context = context_on("opencl");
    fsc_frame frame = created_on(context);
    const pid_t child = fork();
    if (child == 0) {
        const fsc_status status = fsc_run(context, NULL, &picture, &frame, NULL, &error);
        fsc_frame_destroy(&frame);
        fsc_context_destroy(context);
        _exit((int)status);
    }
    int outcome = 0;
    assert_int_equal(waitpid(child, &outcome, 0), child);
    assert_true(WIFEXITED(outcome));
    assert_int_equal(WEXITSTATUS(outcome), FSC_ERROR_NO_DEVICE);
    copy(context, &picture, &frame);
    fsc_frame_destroy(&frame);
    fsc_context_destroy(context);
}

int main(void)
{
    int count = 0;
    if (fsc_opencl_device_count(&count, &error) != FSC_OK || count < 2) {
        printf("skipped: %s\n", count > 0 ? "OpenCL has only one device" : error.message);
        return SKIPPED;
    }
    for (size_t index = 0; index < sizeof pattern; index++) {
        ((uint8_t *)pattern)[index] = (uint8_t)(index * index / 7);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_context_names_its_devices),
        cmocka_unit_test(any_context_copies_a_frame_that_outlives_its_own),
        cmocka_unit_test(memory_that_is_not_opencl_s_is_refused),
        cmocka_unit_test(a_forked_child_is_refused_and_may_destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
