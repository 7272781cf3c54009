/* The one way to ask the user for a file, a folder or a name to save under. The desktop's dialog
 * asks where there is one, and otherwise the panel's chooser. workbench.h has the functions. */
#ifndef VIEWER_MODEL_FILES_FILE_QUESTION_H
#define VIEWER_MODEL_FILES_FILE_QUESTION_H

#include "io/files/folder.h"
#include "viewer/model/files/desktop_dialog.h"

struct workbench;

typedef struct file_request {
    request_kind kind;
    const char *title; /* a constant */
    /* Where to start. NULL is the folder of the last save for a name to save under, and otherwise
     * that of the image on show. */
    const char *folder;
    const char *name; /* to suggest saving under */
    /* A constant with no dot, or NULL. It is added to a name to save under unless that has it, or
     * is one that `wanted` accepts. */
    const char *extension;
    name_filter *wanted; /* the files to list; NULL for all */
    /* A failure is shown as a warning. */
    fsc_status (*answer)(struct workbench *bench, const char *path, fsc_error *error);
} file_request;

typedef enum question_state {
    QUESTION_NONE,
    QUESTION_ON_DESKTOP,
    QUESTION_IN_CHOOSER,
    QUESTION_OF_REPLACING
} question_state;

typedef struct file_question {
    desktop_dialog desktop;
    question_state state;
    unsigned revision;    /* grows with every change of state */
    file_request request; /* with no `folder` or `name`: they are in `path` */
    char path[PATH_SIZE]; /* where the choice starts, or the file that would be replaced */
    char saved_in[PATH_SIZE];
    os_program program;
} file_question;

/* Closes any dialog of the desktop's. */
void file_question_set_state(file_question *question, question_state state);
void file_question_cancel(file_question *question);

#endif
