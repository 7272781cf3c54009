/* Whether a rival's result is the job that it was timed for. */
#ifndef BENCHMARKS_AGREEMENT_H
#define BENCHMARKS_AGREEMENT_H

#include <filterscope/objects.h>

#include "rows.h"

/* How far NPP's result is from the CPU's, where 1 is the most that the job allows. It is 0 for a
 * job of which NPP does only a part. */
double agreement_excess(const row *line, const fsc_frame *source, const fsc_frame *expected,
                        const fsc_frame *found);

bool agreement_of_objects(const fsc_objects *first, const fsc_objects *second);

#endif
