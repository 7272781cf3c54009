/* The list of keys, the choice of a filter, and the question before quitting. */
#ifndef VIEWER_PANEL_DIALOGS_H
#define VIEWER_PANEL_DIALOGS_H

#include "viewer/panel/widgets.h"

/* Zeroed whenever the choice of a filter is not open. */
typedef struct filter_search {
    char typed[32];
    int chosen; /* among the filters that match */
    bool chosen_by_key;
} filter_search;

void panel_dialogs_build(panel_frame *frame, filter_search *search);
/* Gives a key to the choice of a filter. */
void panel_dialogs_search(workbench *bench, filter_search *search, const window_event *event);

#endif
