/* From a tree of JSON values to a config. No value is converted, truncated or ignored. */
#ifndef FSC_CHAIN_CONFIG_READ_H
#define FSC_CHAIN_CONFIG_READ_H

#include <filterscope/filter_set.h>

#include "chain/json/read.h"

/* `set` may be NULL, but not `error`. */
fsc_status fsc_config_from_json(fsc_filter_set *set, const fsc_json *json, fsc_config **config,
                                fsc_error *error);

#endif
