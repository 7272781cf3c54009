#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <filterscope/config.h>

#include <string.h>

#include "platform/wording/message.h"
#include "platform/wording/spelling.h"

static char message[200];

FSC_PRINTF(2, 3) static const char *format_in(size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    memset(message, '#', sizeof message);
    os_format_message(message, size, format, arguments);
    va_end(arguments);
    assert_true(strlen(message) < size && message[size] == '#');
    return message;
}

static void the_longest_arguments_give_way(void **state)
{
    (void)state;
    static const char path[] = "/home/me/some folder/another folder/yet another/photo.png";
    assert_string_equal(format_in(sizeof path + 6, "%s: gone", path),
                        "/home/me/some folder/another folder/yet another/photo.png: gone");
    assert_string_equal(format_in(50, "%s: %s", path, "No such file"),
                        "/home/me/s.../yet another/photo.png: No such file");
    assert_string_equal(format_in(70, "%s is %3d%% of %.*s", path, 7, 100, path),
                        "/home/m... another/photo.png is   7% of /home/m... another/photo.png");
}

static void a_message_fits_any_size_in_whole_characters(void **state)
{
    (void)state;
    static const char euros[] = "\u20AC\u20AC\u20AC\u20AC/\u20AC\u20AC\u20AC\u20AC \u20AC\u20AC";
    for (size_t size = 1; size < 100; size++) {
        assert_null(strchr(format_in(size, "%s and %s: %d", euros, euros, 5), '?'));
    }
}

static void a_cause_survives_being_wrapped_in_paths(void **state)
{
    (void)state;
    char path[4000] = "";
    for (size_t at = 0; at + 1 < sizeof path; at++) {
        path[at] = at % 20 ? 'x' : '/';
    }
    fsc_error error;
    fsc_fail(&error, FSC_ERROR_IO, "%s: No space left on device", path);
    fsc_fail(&error, FSC_ERROR_IO, "%s, line %d: %s", path, 7, error.message);
    fsc_fail(&error, FSC_ERROR_IO, "%s was not saved: %s", path, error.message);
    assert_non_null(strstr(error.message, "x was not saved: /x"));
    assert_non_null(strstr(error.message, "x: No space left on device"));
}

static void the_nearest_name_need_not_be_similar(void **state)
{
    (void)state;
    static const char *const names[] = {"box", "canny", NULL};
    assert_string_equal(fsc_nearest_name("banana", names), "canny");
    assert_null(os_similar_name("banana", names));
    assert_null(os_similar_name("", names));
    assert_string_equal(os_similar_name("CANY", names), "canny");
    assert_null(fsc_nearest_name("box", names + 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_arguments_give_way),
        cmocka_unit_test(a_message_fits_any_size_in_whole_characters),
        cmocka_unit_test(a_cause_survives_being_wrapped_in_paths),
        cmocka_unit_test(the_nearest_name_need_not_be_similar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
