#include "io/common/chain_text.h"

#include <filterscope/filter_set.h>

#include <stdlib.h>

static fsc_status allocate(size_t size, char **text, fsc_error *error)
{
    *text = malloc(size);
    return *text ? FSC_OK : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a chain's text");
}

fsc_status chain_text_make(const fsc_chain *chain, char **text, fsc_error *error)
{
    const size_t size = fsc_chain_format(chain, NULL, 0) + 1;
    const fsc_status status = allocate(size, text, error);
    if (status == FSC_OK) {
        fsc_chain_format(chain, *text, size);
    }
    return status;
}

fsc_status chain_text_make_stage(const fsc_chain *chain, int stage, char **text, fsc_error *error)
{
    const size_t size = fsc_chain_format_stage(chain, stage, NULL, 0) + 1;
    const fsc_status status = allocate(size, text, error);
    if (status == FSC_OK) {
        fsc_chain_format_stage(chain, stage, *text, size);
    }
    return status;
}

static bool is_first_use(const fsc_chain *chain, int stage)
{
    int first = 0;
    while (fsc_chain_filter(chain, first) != fsc_chain_filter(chain, stage)) {
        first++;
    }
    return first == stage;
}

const char *chain_text_filter_file(const fsc_chain *chain, int index)
{
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        const char *file = fsc_filter_file(fsc_chain_filter(chain, stage));
        if (file && is_first_use(chain, stage) && index-- == 0) {
            return file;
        }
    }
    return NULL;
}
