/* Which stage feeds which. Names match in any letter case. */
#ifndef FSC_FILTERS_BRANCHES_H
#define FSC_FILTERS_BRANCHES_H

#include "filters/stage.h"

#define FSC_SOURCE_NAME "source"
#define FSC_LABEL_RULE "a name of up to 32 of A-Z, a-z, 0-9, _ and -"
#define FSC_LABEL_PATTERN "^[A-Za-z0-9_-]{0,32}$"
_Static_assert(FSC_MAX_NAME_LENGTH == 32, "the rule and the pattern state this length");

enum { FSC_PORTS = 2 };

/* False for text that cannot be a name, and the label is then unchanged. Empty text empties it. */
bool fsc_label_read(const char *text, fsc_label *label);
/* An empty label is no name at all. */
bool fsc_label_is(const fsc_label *label, const char *name);

/* The stage's `from` or `with`. */
const fsc_label *fsc_stage_port(const fsc_stage *stage, fsc_port port);
/* Whether a run reads that port. A stage that is off only passes its first input on. */
bool fsc_stage_reads(const fsc_stage *stage, fsc_port port);

/* The first of `count` stages whose `as` is `name`, or -1. */
int fsc_find_named_stage(const fsc_stage *stages, int count, const char *name);
/* As fsc_chain_feeder, for stages[index]. */
int fsc_stage_feeder(const fsc_stage *stages, int index, fsc_port port);

#endif
