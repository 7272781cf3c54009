#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdlib.h>
#include <string.h>

#include "platform/text.h"

/* A character of each length: a, e acute, the euro sign and U+1F600. */
static const char utf8[] = "a\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80";
static const char little[] = "a\0\xE9\0\xAC\x20\x3D\xD8\0\xDE";
static const char big[] = "\0a\0\xE9\x20\xAC\xD8\x3D\xDE\0";

static void check_conversion(const char *bytes, size_t size, os_encoding from, os_encoding to,
                             const char *expected, size_t expected_size)
{
    char *result = NULL;
    size_t result_size = 0;
    assert_int_equal(os_text_convert(bytes, size, from, to, &result, &result_size, NULL), FSC_OK);
    assert_int_equal(result_size, expected_size);
    assert_memory_equal(result, expected, expected_size + 1);
    free(result);
}

static void text_converts_both_ways(void **state)
{
    (void)state;
    check_conversion(little, 10, OS_UTF16_LE, OS_UTF8, utf8, 10);
    check_conversion(big, 10, OS_UTF16_BE, OS_UTF8, utf8, 10);
    check_conversion(utf8, 10, OS_UTF8, OS_UTF16_BE, big, 10);
    check_conversion("ab", 2, OS_UTF8, OS_UTF16_LE, "a\0b\0", 4);
    check_conversion("\xFF\xFE", 2, OS_UTF16_LE, OS_UTF8, "\xEF\xBB\xBF", 3);
    check_conversion("", 0, OS_UTF16_LE, OS_UTF8, "", 0);
}

static void text_that_is_cut_short_is_refused(void **state)
{
    (void)state;
    for (size_t size = 7; size < 10; size++) {
        char *result = NULL;
        size_t result_size = 0;
        fsc_error error;
        assert_int_equal(
            os_text_convert(little, size, OS_UTF16_LE, OS_UTF8, &result, &result_size, &error),
            FSC_ERROR_IO);
        assert_non_null(strstr(error.message, "cut short"));
        assert_null(result);
    }
}

static void only_valid_utf8_is_read(void **state)
{
    (void)state;
    static const uint32_t expected[] = {'a', 0xE9, 0x20AC, 0x1F600};
    uint32_t character;
    for (int length = 1, at = 0; length <= 4; at += length++) {
        assert_int_equal(os_utf8_read(utf8 + at, &character), length);
        assert_int_equal(character, expected[length - 1]);
        assert_int_equal(os_utf8_boundary(utf8, (size_t)(at + length - 1)), at);
    }
    static const char *const invalid[] = {"\x80",         "\xC3",         "\xC0\xAF",
                                          "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                          "\xE2\x82!",    "\xFF"};
    for (size_t index = 0; index < sizeof invalid / sizeof *invalid; index++) {
        assert_int_equal(os_utf8_read(invalid[index], &character), 0);
    }
}

static void control_characters_and_stray_bytes_are_replaced(void **state)
{
    (void)state;
    char text[] = "\n \x1B \x7F \xC2\x9B \x9B \xC2\xA0 \xC3\x9B \xE2\x82";
    os_text_make_printable(text);
    assert_string_equal(text, "? ? ? ? ? \xC2\xA0 \xC3\x9B ??");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_converts_both_ways),
        cmocka_unit_test(text_that_is_cut_short_is_refused),
        cmocka_unit_test(only_valid_utf8_is_read),
        cmocka_unit_test(control_characters_and_stray_bytes_are_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
