#include "viewer/model/files/desktop_dialog.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_CANCELLED = 1 }; /* in both programs */

desktop_dialog desktop_dialog_find(void)
{
    const char *choice = getenv("FILTERSCOPE_DIALOGS");
    const char *desktop = getenv("XDG_CURRENT_DESKTOP");
    if (choice && strcmp(choice, "own") == 0) {
        return DESKTOP_NONE;
    }
    const bool uses_qt = desktop && (strstr(desktop, "KDE") || strstr(desktop, "LXQt"));
    const bool has_zenity = os_program_exists("zenity");
    if ((uses_qt || !has_zenity) && os_program_exists("kdialog")) {
        return DESKTOP_KDIALOG;
    }
    return has_zenity ? DESKTOP_ZENITY : DESKTOP_NONE;
}

bool desktop_dialog_start(desktop_dialog dialog, request_kind kind, const char *title,
                          const char *start, os_program *program)
{
    static const struct {
        const char *zenity[2];
        const char *kdialog;
    } options[] = {
        [ASK_FILE] = {{NULL}, "--getopenfilename"},
        [ASK_FOLDER] = {{"--directory"}, "--getexistingdirectory"},
        [ASK_SAVE_NAME] = {{"--save", "--confirm-overwrite"}, "--getsavefilename"},
    };
    const char *const *mode = options[kind].zenity;
    const char *const zenity[] = {
        "zenity", "--file-selection", "--title", title, "--filename", start, mode[0], mode[1],
        NULL};
    const char *const kdialog[] = {"kdialog", "--title", title, options[kind].kdialog, start, NULL};
    return dialog != DESKTOP_NONE &&
           os_program_start(dialog == DESKTOP_ZENITY ? zenity : kdialog, NULL, program) == 0;
}

desktop_outcome desktop_dialog_poll(os_program *program, char chosen[PATH_SIZE])
{
    if (!os_program_wait(program, 0)) {
        return DESKTOP_STILL_OPEN;
    }
    if (program->exit_code == EXIT_CANCELLED) {
        return DESKTOP_CANCELLED;
    }
    if (program->exit_code != 0 || !os_program_read_output(program, chosen, PATH_SIZE) ||
        chosen[0] != '/') {
        return DESKTOP_FAILED;
    }
    char *last = chosen + strlen(chosen) - 1;
    if (*last == '\n') {
        *last = '\0';
    }
    return DESKTOP_CHOSEN;
}
