/* What `doctor` says about the window and its route. */
#ifndef VIEWER_REPORT_H
#define VIEWER_REPORT_H

#include <filterscope/error.h>

typedef struct viewer_report {
    char gl_vendor[256];
    char gl_renderer[256];
    char gl_version[256];
    int max_texture_size;
    char device[256];
    const char *route;             /* "interop", "staged" or "cpu" */
    char reason[FSC_MESSAGE_SIZE]; /* why the route is not interop; empty if it is */
    bool has_panel;                /* built with Dear ImGui */
} viewer_report;

#endif
