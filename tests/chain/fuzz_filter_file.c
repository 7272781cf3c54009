/* Any bytes are a filter or a mistake, and a filter reads back from its own text. */
#include "fuzz_support.h"

#include <filterscope/filter_set.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fsc_filter_set *set = NULL;
    const fsc_filter *filter = NULL;
    REQUIRE(fsc_filter_set_create(NULL, &set, NULL) == FSC_OK);
    const fsc_status status = fsc_filter_set_read(set, "mine.cu", bytes, size, &filter, NULL);
    REQUIRE(status == FSC_OK || (status == FSC_ERROR_CONFIG && !filter));
    if (filter) {
        const char *text = fsc_filter_text(filter);
        const fsc_filter *again = NULL;
        REQUIRE(fsc_filter_set_load(set, "mine.cu", text, strlen(text), &again, NULL) == FSC_OK);
        REQUIRE(again->parameter_count == filter->parameter_count && again->kind == filter->kind);
    }
    fsc_filter_release(filter);
    fsc_filter_set_destroy(set);
    return 0;
}
