/* Any bytes are a config or a mistake, and each chain reads back from its own JSON. */
#include "fuzz_support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fsc_config *config = parse_or_refuse(bytes, size);
    for (int index = 0; index < fsc_config_chain_count(config); index++) {
        const char *name = fsc_config_chain_name(config, index);
        fsc_text json;
        REQUIRE(fsc_config_format(name, fsc_config_chain(config, index), &json, NULL) == FSC_OK);
        fsc_config *again = parse_or_refuse(json.bytes, json.size);
        REQUIRE(holds(again, name, fsc_config_chain(config, index)));
        REQUIRE(fsc_config_overlay(again, config, NULL) == FSC_OK);
        REQUIRE(fsc_config_chain_count(again) == fsc_config_chain_count(config));
        fsc_config_destroy(again);
        fsc_text_destroy(&json);
    }
    fsc_config_destroy(config);
    return 0;
}
