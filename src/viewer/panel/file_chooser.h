/* The choice of a file to open as an input. A path is typed, and the list has the folders and the
 * images that it could become. */
#ifndef VIEWER_PANEL_FILE_CHOOSER_H
#define VIEWER_PANEL_FILE_CHOOSER_H

#include "io/files/folder.h"
#include "viewer/panel/widgets.h"

enum { CHOOSER_PATH_SIZE = 4096, CHOOSER_HEIGHT = 14 * CONTROL_HEIGHT };

/* Zeroed while it is not open. */
typedef struct file_chooser {
    char typed[CHOOSER_PATH_SIZE];
    char *folder;      /* that was listed */
    path_list entries; /* its folders, and then its images */
    size_t folder_count;
    int chosen; /* among the entries that match */
    bool chosen_by_key;
    widget_list list;
} file_chooser;

void panel_file_chooser_build(panel_frame *frame, file_chooser *self, ui_box box);
void panel_file_chooser_press(workbench *bench, file_chooser *self, const window_event *event);
void panel_file_chooser_close(file_chooser *self);

#endif
