#include "cli/common/chain_text.h"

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
