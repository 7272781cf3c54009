/* The viewer's own dialog for the workbench's question about a file, and its question before a file
 * is replaced. */
#ifndef VIEWER_PANEL_FILES_FILE_CHOOSER_H
#define VIEWER_PANEL_FILES_FILE_CHOOSER_H

#include "viewer/panel/files/typed_path.h"
#include "viewer/panel/widgets.h"

/* Zeroed while it is not open. */
typedef struct file_chooser {
    unsigned revision; /* of the question that it was opened for */
    typed_path path;
    bool name_is_selected; /* typing replaces it */
    int chosen;            /* among the entries that match, or -1 */
    bool chosen_by_key;
    widget_list list;
} file_chooser;

/* Both return whether it is open. */
bool panel_file_chooser_build(panel_frame *frame, file_chooser *self);
bool panel_file_chooser_press(workbench *bench, file_chooser *self, const window_event *event);
void panel_file_chooser_close(file_chooser *self);

#endif
