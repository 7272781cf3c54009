/* What a descriptor's `lower` may say. The planner copies what it is given, and remembers a
 * failed allocation itself. */
#ifndef FSC_CORE_PLANNER_H
#define FSC_CORE_PLANNER_H

#include "core/pass.h"
#include "core/stage.h"

/* Per-pixel work, which is folded into a neighbouring pass. */
void fsc_planner_table(fsc_planner *planner, const uint8_t table[256]);
void fsc_planner_luma(fsc_planner *planner);

void fsc_planner_pass(fsc_planner *planner, const fsc_operation *operation, const void *settings,
                      size_t size);

bool fsc_planner_opaque(const fsc_planner *planner);
bool fsc_planner_for_cuda(const fsc_planner *planner);

/* Runs per-pixel work that has no neighbour to join, and copies. It has no settings. */
extern const fsc_operation fsc_point_operation;

#endif
