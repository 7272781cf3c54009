/* The tools that set a stage's parameters on the image. This is the only part of the viewer that
 * knows particular filters. Positions are in the stage's input. */
#ifndef VIEWER_MODEL_TOOLS_H
#define VIEWER_MODEL_TOOLS_H

#include "viewer/display/values.h"

enum { TOOL_CORNERS = 4 };

/* The stage that a tool works on. */
typedef struct tool_target {
    fsc_chain *chain;
    int stage;
    const value_summary *input;
} tool_target;

typedef struct tool_drag {
    view_point corners[TOOL_CORNERS]; /* as they were at the start */
    view_point start;
    view_point now;
    view_point reach; /* how near a press takes hold of a corner or an edge */
} tool_drag;

typedef struct stage_tool {
    const char *filter;
    const char *label; /* of its button */
    const char *hint;
    /* A tool either drags a shape, whose corners go clockwise from the top left, ... */
    void (*find_corners)(const tool_target *target, view_point corners[TOOL_CORNERS]);
    fsc_status (*reshape)(const tool_target *target, const tool_drag *drag, fsc_error *error);
    /* ... or has the stage accept a pixel and those like it: as well as what it does, or alone. */
    fsc_status (*accept)(const tool_target *target, const float pixel[4], bool as_well,
                         fsc_error *error);
} stage_tool;

/* NULL if the filter has none. `filter` may be NULL. */
const stage_tool *tools_find(const fsc_filter *filter);

#endif
