#include "platform/files/path.h"

#include "platform/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

bool os_path_is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *os_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *os_path_extension(const char *path)
{
    const char *name = os_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : "";
}

char *os_path_stem(const char *path)
{
    const char *name = os_path_name(path);
    size_t extension = strlen(os_path_extension(name));
    return strndup(name, strlen(name) - (extension ? extension + 1 : 0));
}

char *os_path_folder(const char *path)
{
    size_t length = (size_t)(os_path_name(path) - path);
    if (length == 0) {
        return strdup(".");
    }
    return strndup(path, length > 1 ? length - 1 : 1);
}

char *os_path_join(const char *folder, const char *name)
{
    size_t length = strlen(folder);
    bool has_slash = length == 0 || folder[length - 1] == '/';
    return os_path_format("%s%s%s", folder, has_slash ? "" : "/", name);
}

char *os_path_format(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return length < 0 ? NULL : text;
}

/* Compares the numbers at two places, however long, and steps over both. */
static int compare_numbers(const char **first, const char **second)
{
    const char *left = *first + strspn(*first, "0");
    const char *right = *second + strspn(*second, "0");
    size_t left_length = strspn(left, digits);
    size_t right_length = strspn(right, digits);
    *first = left + left_length;
    *second = right + right_length;
    if (left_length != right_length) {
        return left_length < right_length ? -1 : 1;
    }
    return strncmp(left, right, left_length);
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

int os_path_compare_naturally(const char *first, const char *second)
{
    const char *left = first;
    const char *right = second;
    while (*left || *right) {
        int order = is_digit(*left) && is_digit(*right)
                        ? compare_numbers(&left, &right)
                        : os_compare_start_ignoring_case(left++, right++, 1);
        if (order != 0) {
            return order;
        }
    }
    return strcmp(first, second);
}
