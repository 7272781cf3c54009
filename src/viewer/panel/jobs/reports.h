/* Under the image: the benchmark's chart, and how a run on a folder stands. */
#ifndef VIEWER_PANEL_JOBS_REPORTS_H
#define VIEWER_PANEL_JOBS_REPORTS_H

#include "viewer/panel/widgets.h"

/* Zeroed at first. */
typedef struct job_reports {
    widget_list chart;
    widget_list messages;
} job_reports;

/* In points, and at most `room`; 0 if there is nothing to show. */
int panel_reports_height(const workbench *bench, int room);
void panel_reports_build(panel_frame *frame, job_reports *self, ui_box box);

#endif
