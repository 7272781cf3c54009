/* The choice of a filter to add: all of them in their groups, or those that a search finds. */
#ifndef VIEWER_PANEL_DIALOGS_FILTER_LIST_H
#define VIEWER_PANEL_DIALOGS_FILTER_LIST_H

#include "viewer/panel/widgets.h"

/* Zeroed whenever it is not open. */
typedef struct filter_search {
    char typed[32];
    int chosen; /* among the filters that match */
    bool chosen_by_key;
} filter_search;

void panel_filter_list_build(panel_frame *frame, filter_search *search);
void panel_filter_list_press(workbench *bench, filter_search *search, const window_event *event);

#endif
