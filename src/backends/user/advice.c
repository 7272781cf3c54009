#include "backends/user/advice.h"

#include <string.h>

#define NEW_PIXEL "a new pixel is (pixel){r, g, b, a}"
#define BY_CHANNEL "do the arithmetic on r, g, b and a, one at a time"

enum { MOST_NAMES = 8 };

static const struct {
    const char *names[MOST_NAMES];
    const char *advice;
} unknown_names[] = {
    {{"vec2", "vec3", "vec4", "ivec2", "mat3"},
     "there are no shader types; use a float for each part"},
    {{"clamp", "saturate"}, "write fminf(fmaxf(value, least), most)"},
    {{"mix", "lerp"}, "write a + t * (b - a)"},
    {{"fract", "frac"}, "write value - floorf(value)"},
    {{"smoothstep", "step", "dot", "length", "normalize"},
     "the shader functions are not built in; write your own above the filter"},
};

static const struct {
    const char *phrase;
    const char *advice;
} portable_phrases[] = {
    {"'_Generic'", "min, max and abs are built in, so remove your own"},
    {"expression before 'pixel'", NEW_PIXEL},
    {"unexpected type name 'pixel'", NEW_PIXEL},
    {"(have 'pixel'", BY_CHANNEL},
    {"and 'pixel')", BY_CHANNEL},
    {"expression ('pixel'", BY_CHANNEL},
    {"no operator \"", BY_CHANNEL},
    {"changes address space",
     "OpenCL takes no pointer to a table that is outside any function; use "
     "the table by its name, move it into the function, or use the CPU"},
};

/* The name that a compiler does not know, with its closing quote, or "". */
static const char *unknown_name_in(const char *cause)
{
    const bool unknown = strstr(cause, "implicit declaration") || strstr(cause, "unknown type") ||
                         strstr(cause, "undeclared") || strstr(cause, "is undefined");
    const char *quote = unknown ? strpbrk(cause, "'\"") : NULL;
    return quote ? quote + 1 : "";
}

const char *fsc_user_advice(fsc_filter_form form, const char *cause)
{
    const char *name = unknown_name_in(cause);
    const size_t length = strcspn(name, "'\"");
    for (size_t row = 0; row < sizeof unknown_names / sizeof *unknown_names; row++) {
        for (const char *const *known = unknown_names[row].names; *known; known++) {
            if (strlen(*known) == length && strncmp(*known, name, length) == 0) {
                return unknown_names[row].advice;
            }
        }
    }
    for (size_t row = 0; row < sizeof portable_phrases / sizeof *portable_phrases; row++) {
        if (form == FSC_FORM_PORTABLE && strstr(cause, portable_phrases[row].phrase)) {
            return portable_phrases[row].advice;
        }
    }
    return NULL;
}

const char *fsc_user_advice_past_end(const char *cause)
{
    if (strstr(cause, "no instance of function template")) {
        return "give each template argument a default, as in template <int RADIUS = 1>";
    }
    return strstr(cause, "not allowed") || strstr(cause, "invalid storage class")
               ? "that is past the end of the file, so look for a { with no }"
               : NULL;
}
