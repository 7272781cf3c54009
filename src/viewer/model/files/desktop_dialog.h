/* The desktop's own file dialog, which zenity or kdialog shows in a process of its own. */
#ifndef VIEWER_MODEL_FILES_DESKTOP_DIALOG_H
#define VIEWER_MODEL_FILES_DESKTOP_DIALOG_H

#include "platform/program.h"

enum { PATH_SIZE = 4096 };

typedef enum request_kind { ASK_FILE, ASK_FOLDER, ASK_SAVE_NAME } request_kind;
typedef enum desktop_dialog { DESKTOP_NONE, DESKTOP_ZENITY, DESKTOP_KDIALOG } desktop_dialog;
typedef enum desktop_outcome {
    DESKTOP_STILL_OPEN,
    DESKTOP_CHOSEN,
    DESKTOP_CANCELLED,
    DESKTOP_FAILED
} desktop_outcome;

/* The installed one that suits the desktop, unless FILTERSCOPE_DIALOGS is "own". */
desktop_dialog desktop_dialog_find(void);
/* `start` is a path from the root: a folder with a slash at its end, or a name to save under. The
 * dialog itself asks before it gives the name of a file that exists. False if it cannot start. */
bool desktop_dialog_start(desktop_dialog dialog, request_kind kind, const char *title,
                          const char *start, os_program *program);
/* Never waits. */
desktop_outcome desktop_dialog_poll(os_program *program, char chosen[PATH_SIZE]);

#endif
