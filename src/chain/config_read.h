/* From a tree of JSON values to a config. No value is converted, truncated or ignored. */
#ifndef FSC_CHAIN_CONFIG_READ_H
#define FSC_CHAIN_CONFIG_READ_H

#include "chain/json.h"

/* `error` is not NULL. */
fsc_status fsc_config_from_json(const fsc_json *json, fsc_config **config, fsc_error *error);

#endif
