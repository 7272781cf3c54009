#include "cli/chain_text.h"

#include <stdlib.h>

fsc_status chain_text_make(const fsc_chain *chain, char **text, fsc_error *error)
{
    const size_t size = fsc_chain_format(chain, NULL, 0) + 1;
    *text = malloc(size);
    if (!*text) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a chain's text");
    }
    fsc_chain_format(chain, *text, size);
    return FSC_OK;
}
