/* Any text is a chain or a mistake, and a chain reads back from its own text. */
#include "fuzz_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *spec = strndup(size ? (const char *)bytes : "", size);
    fsc_chain *chain = NULL;
    const fsc_status status = fsc_chain_parse(spec, &chain, NULL);
    free(spec);
    REQUIRE(status == FSC_OK || (status == FSC_ERROR_CONFIG && !chain));
    if (chain) {
        const size_t length = fsc_chain_format(chain, NULL, 0);
        char *text = malloc(length + 1);
        fsc_chain *again = NULL;
        REQUIRE(fsc_chain_format(chain, text, length + 1) == length);
        REQUIRE(fsc_chain_parse(text, &again, NULL) == FSC_OK && fsc_chain_equal(chain, again));
        fsc_chain_destroy(again);
        free(text);
    }
    fsc_chain_destroy(chain);
    return 0;
}
