/* Stages and their values as JSON. `text` is where they will be printed; see json_write.h. */
#ifndef FSC_CHAIN_CONFIG_WRITE_H
#define FSC_CHAIN_CONFIG_WRITE_H

#include "chain/json/write.h"
#include "filters/stage.h"

cJSON *fsc_value_to_json(fsc_builder *text, const fsc_stage *stage, int key);
/* Parameters that have their default values are left out, unless `with_defaults`. */
cJSON *fsc_stage_to_json(fsc_builder *text, const fsc_stage *stage, bool with_defaults);

#endif
