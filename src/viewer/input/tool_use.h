/* A drag on the image with a tool: the selected stage's, or the line. */
#ifndef VIEWER_INPUT_TOOL_USE_H
#define VIEWER_INPUT_TOOL_USE_H

#include "viewer/model/workbench.h"

/* Reads a rectangle of the original that is on the screen, as RGBA in its own units. */
typedef struct pixel_reader {
    bool (*read)(void *data, view_area area, float (*pixels)[4]);
    void *data;
} pixel_reader;

typedef struct tool_use {
    pixel_reader original;
    tool_drag drag;
    bool adds;    /* picked pixels widen what the stage accepts */
    int line_end; /* the one that moves */
} tool_use;

/* At the workbench's pointer. Starting returns false if there is no tool to use. */
bool tool_use_start(tool_use *use, workbench *bench, bool shifted, double scale);
void tool_use_move(tool_use *use, workbench *bench);
/* Makes the whole drag one step to undo. */
void tool_use_end(workbench *bench);

#endif
