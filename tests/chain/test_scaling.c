/* Work grows in step with a config's size. It is counted, not timed: src/chain is compiled here to
 * call a function at each branch, as it is for fuzzing. */
#include <stdio.h>
#include <stdlib.h>

#include "support.h"

enum { FEW = 500, GROWTH = 8 };

static uint64_t branches;

void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void)
{
    branches++;
}

/* `section` gets `count` members, named from `first` on. The caller frees the text. */
static char *config_text(const char *section, int first, int count)
{
    char *text = malloc(32 * (size_t)count);
    assert_non_null(text);
    char *end = text + sprintf(text, "{\"%s\": {", section);
    for (int number = first; number < first + count; number++) {
        end += sprintf(end, "\"name-%06d\": [],\n", number);
    }
    memcpy(end, "}}", sizeof "}}");
    return text;
}

static fsc_config *large_config(const char *section, int first, int count)
{
    char *text = config_text(section, first, count);
    fsc_config *config = config_of(text, "large");
    free(text);
    return config;
}

static void overlay(const char *section, int count)
{
    fsc_config *config = large_config(section, 0, count);
    fsc_config *over = large_config(section, count / 2, count);
    assert_int_equal(fsc_config_overlay(config, over, NULL), FSC_OK);
    assert_int_equal(fsc_config_chain_count(config) + fsc_config_binding_count(config),
                     count + count / 2);
    fsc_config_destroy(over);
    fsc_config_destroy(config);
}

static void find_each(const char *section, int count)
{
    fsc_config *config = large_config(section, 0, count);
    for (int number = 0; number < 2 * count; number++) {
        char name[32];
        int index = 0;
        snprintf(name, sizeof name, "name-%06d", number);
        assert_int_equal(fsc_config_find_chain(config, name, &index, NULL),
                         number < count ? FSC_OK : FSC_ERROR_CONFIG);
        assert_int_equal(index, number < count ? number : -1);
    }
    fsc_config_destroy(config);
}

static void save_one_more(const char *section, int count)
{
    char *text = config_text(section, 0, count);
    fsc_chain *chain = chain_of("box");
    fsc_text edited;
    assert_int_equal(fsc_config_edit(text, strlen(text), "large", "new", chain, &edited, NULL),
                     FSC_OK);
    fsc_text_destroy(&edited);
    fsc_chain_destroy(chain);
    free(text);
}

/* Sorting may add a little to the growth. Quadratic work would square it. */
static void assert_scales(void (*job)(const char *section, int count), const char *section)
{
    branches = 0;
    job(section, FEW);
    const uint64_t for_few = branches;
    branches = 0;
    job(section, GROWTH * FEW);
    assert_true(for_few > FEW);
    assert_in_range(branches, for_few, for_few * GROWTH * 3 / 2);
}

static void reading_and_overlaying_chains(void **state)
{
    (void)state;
    assert_scales(overlay, "chains");
}

static void reading_and_overlaying_bindings(void **state)
{
    (void)state;
    assert_scales(overlay, "keys");
}

static void finding_chains_that_are_there_or_not(void **state)
{
    (void)state;
    assert_scales(find_each, "chains");
}

static void saving_a_chain(void **state)
{
    (void)state;
    assert_scales(save_one_more, "chains");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_and_overlaying_chains),
        cmocka_unit_test(reading_and_overlaying_bindings),
        cmocka_unit_test(finding_chains_that_are_there_or_not),
        cmocka_unit_test(saving_a_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
