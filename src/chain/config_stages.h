/* Reads the chains of a config, stage by stage. */
#ifndef FSC_CHAIN_CONFIG_STAGES_H
#define FSC_CHAIN_CONFIG_STAGES_H

#include "chain/config_reader.h"

/* Adds each member of "chains" to the reader's config. */
fsc_status fsc_reader_chains(fsc_config_reader *read, const fsc_json_node *node);

#endif
