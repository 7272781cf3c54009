/* Which connected components `objects` and `fill_holes` choose. Portable. */
#ifndef FSC_KERNELS_OBJECTS_SETTINGS_H
#define FSC_KERNELS_OBJECTS_SETTINGS_H

#include "base/dialect.h"

/* A component's summary is its area, with this bit set if it touches the frame's edge. */
#define FSC_AT_EDGE 0x80000000U

typedef struct fsc_objects_settings {
    uint32_t min_area;
    uint32_t max_area;
    bool drop_edge;
    bool holes; /* the components are the background's, and the foreground stays white too */
} fsc_objects_settings;

FSC_SHARED bool fsc_is_chosen(fsc_objects_settings rule, uint32_t summary)
{
    const uint32_t area = summary & ~FSC_AT_EDGE;
    return area >= rule.min_area && area <= rule.max_area && !(rule.drop_edge && area != summary);
}

#endif
