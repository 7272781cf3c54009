/* The pieces of a config, as JSON. */
#ifndef FSC_CHAIN_CONFIG_WRITE_H
#define FSC_CHAIN_CONFIG_WRITE_H

#include "chain/builder.h"
#include "core/stage.h"

/* `string` is valid UTF-8. With `ascii`, every other character is escaped. */
void fsc_write_string(fsc_builder *text, const char *string, bool ascii);
void fsc_write_value(fsc_builder *text, const fsc_stage *stage, int key);
/* As "radius": 2 */
void fsc_write_member(fsc_builder *text, const fsc_stage *stage, int key);
/* On one line. Default values are left out, unless `whole`. */
void fsc_write_stage(fsc_builder *text, const fsc_stage *stage, bool whole);

#endif
