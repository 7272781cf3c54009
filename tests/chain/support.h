/* What the tests of chains and configs share. */
#ifndef TESTS_CHAIN_SUPPORT_H
#define TESTS_CHAIN_SUPPORT_H

#include <filterscope/config.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

static inline fsc_chain *chain_of(const char *spec)
{
    fsc_chain *chain = NULL;
    fsc_error error;
    if (fsc_chain_parse(spec, &chain, &error) != FSC_OK) {
        fail_msg("%s: %s", spec, error.message);
    }
    return chain;
}

static inline fsc_config *config_of(const char *text, const char *source)
{
    fsc_config *config = NULL;
    fsc_error error;
    if (fsc_config_parse(text, strlen(text), source, &config, &error) != FSC_OK) {
        fail_msg("%s\n%s", text, error.message);
    }
    return config;
}

static inline void assert_spec(const fsc_chain *chain, const char *spec)
{
    char text[2048];
    assert_int_equal(fsc_chain_format(chain, text, sizeof text), strlen(spec));
    assert_string_equal(text, spec);
}

static inline void assert_says(const fsc_error *error, const char *part)
{
    if (!strstr(error->message, part)) {
        fail_msg("\"%s\" does not say \"%s\"", error->message, part);
    }
}

#endif
