/* With FILTERSCOPE_CONTROLS=FILE, that file lists what the panel last drew, so that a test can find
 * a control by its name or its text. Its lines have tabs between their fields:
 *
 *     pointer  X  Y
 *     LAYER/PUSHED/PUSHED  NAME  X  Y  WIDTH  HEIGHT      in the window's pixels */
#ifndef VIEWER_PANEL_UI_CONTROL_LIST_H
#define VIEWER_PANEL_UI_CONTROL_LIST_H

#include <filterscope/api.h>

FSC_BEGIN_DECLARATIONS

void control_list_begin(float pointer_x, float pointer_y);
/* What is added between these has `name` in its path. */
void control_list_enter(const char *name);
void control_list_leave(void);
void control_list_add(const char *name, float left, float top, float right, float bottom);
/* Writes the frame that was built last. */
void control_list_write(void);
void control_list_destroy(void);

FSC_END_DECLARATIONS
#endif
