/* What a new version of a user's filter does to the chains that have it. Nothing is compiled. */
#include "viewer/model/chain_list.h"
#include "viewer/model/chains.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char first_text[] = "// parameter: int size = 1, 0 to 9\n"
                                 "// parameter: int gone = 1, 0 to 9\n"
                                 "pixel filter(image source, int x, int y, int size, int gone)\n"
                                 "{ return at(source, x, y); }\n";
static const char second_text[] = "// parameter: int added = 7, 0 to 9\n"
                                  "// parameter: int size = 2, 0 to 4\n"
                                  "pixel filter(image source, int x, int y, int added, int size)\n"
                                  "{ return at(source, x, y); }\n";

static const fsc_filter *load(fsc_filter_set *set, const char *text)
{
    const fsc_filter *filter = NULL;
    assert_int_equal(fsc_filter_set_load(set, "mine.cu", text, strlen(text), &filter, NULL),
                     FSC_OK);
    return filter;
}

static chain_entry *add_chain(chain_list *list, fsc_filter_set *set, const char *spec,
                              bool is_saved)
{
    assert_int_equal(chain_list_add_empty(list, NULL, NULL), FSC_OK);
    chain_entry *entry = list->entries[list->count - 1];
    entry->never_saved = !is_saved;
    assert_int_equal(fsc_chain_append_with(set, entry->saved, spec, NULL), FSC_OK);
    history_destroy(&entry->history);
    assert_int_equal(history_replace(&entry->history, entry->saved, NULL), FSC_OK);
    return entry;
}

static void edit(chain_entry *entry, const char *parameter, double value)
{
    assert_int_equal(fsc_chain_set(entry->history.chain, 0, parameter, value, NULL), FSC_OK);
    assert_int_equal(history_record(&entry->history, NULL), FSC_OK);
}

static void assert_chain(const chain_entry *entry, const char *expected)
{
    char *spec = chains_spec(entry->history.chain);
    assert_string_equal(spec, expected);
    free(spec);
}

static void values_stay_by_name_in_every_chain_and_step(void **state)
{
    (void)state;
    fsc_filter_set *set = NULL;
    assert_int_equal(fsc_filter_set_create(NULL, &set, NULL), FSC_OK);
    load(set, first_text);
    chain_list list = {0};
    chain_entry *edited = add_chain(&list, set, "mine=size=0", true);
    const chain_entry *saved = add_chain(&list, set, "mine,invert,mine=size=9", true);
    const chain_entry *fresh = add_chain(&list, set, "mine", false);
    edit(edited, "gone", 5);
    edit(edited, "size", 3);
    edit(edited, "size", 8);
    edit(edited, "size", 9);
    assert_int_equal(history_step(&edited->history, -1, NULL), FSC_OK);

    assert_int_equal(chain_list_replace_filter(&list, load(set, second_text), NULL), FSC_OK);
    assert_chain(saved, "mine=size=1,invert,mine=size=4");
    assert_chain(fresh, "mine");
    assert_false(chain_entry_edited(saved) || chain_entry_edited(fresh));
    assert_chain(edited, "mine=size=4");
    assert_false(history_can_step(&edited->history, 1));
    assert_int_equal(history_step(&edited->history, -1, NULL), FSC_OK);
    assert_chain(edited, "mine=size=3");
    assert_int_equal(history_step(&edited->history, -1, NULL), FSC_OK);
    assert_false(chain_entry_edited(edited) || history_can_step(&edited->history, -1));
    chain_list_destroy(&list);
    fsc_filter_set_destroy(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_stay_by_name_in_every_chain_and_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
