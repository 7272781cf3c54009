/* Canny's last step: a weak pixel becomes an edge if weak pixels join it to one. */
#ifndef FSC_FILTERS_CANNY_HYSTERESIS_H
#define FSC_FILTERS_CANNY_HYSTERESIS_H

#include "backends/cpu/tasks.h"

#define fsc_follow_edges FSC_PER_LEVEL(fsc_follow_edges)

/* A map's byte is 0, FSC_WEAK, or has FSC_EDGE set. */
enum { FSC_WEAK = 1, FSC_EDGE = 128 };

/* Each of the map's rows has this many spare bytes of its own on either side. */
#define FSC_MAP_MARGIN 64

fsc_status fsc_follow_edges(const fsc_plane *map, fsc_cpu *cpu, fsc_error *error);

#endif
