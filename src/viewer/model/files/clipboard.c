#include "viewer/model/files/clipboard.h"

#include "platform/files/path.h"
#include "platform/files/private.h"
#include "platform/program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WAIT_SECONDS = 10 };

static const char *const on_wayland[] = {"wl-copy", "--type", "image/png", NULL};
static const char *const on_x11[] = {"xclip",   "-selection", "clipboard",
                                     "-target", "image/png",  NULL};

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

/* Xwayland shares its clipboard, so xclip serves on Wayland too. */
static const char *const *choose_command(void)
{
    if (is_set("WAYLAND_DISPLAY") && os_program_exists(on_wayland[0])) {
        return on_wayland;
    }
    return is_set("DISPLAY") && os_program_exists(on_x11[0]) ? on_x11 : NULL;
}

fsc_status clipboard_check(fsc_error *error)
{
    if (choose_command()) {
        return FSC_OK;
    }
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "to copy a picture, install %s",
                    is_set("WAYLAND_DISPLAY") ? "wl-clipboard" : "xclip");
}

/* Each program reads all of its input, and leaves a process behind to hand it out. */
static fsc_status run_command(const char *const *command, const char *input, fsc_error *error)
{
    os_program program = {0};
    const int cause = os_program_start(command, input, &program);
    const bool copied =
        cause == 0 && os_program_wait(&program, LONGEST_WAIT_SECONDS) && program.exit_code == 0;
    os_program_close(&program);
    return copied ? FSC_OK
                  : fsc_fail(error, FSC_ERROR_IO, "the picture was not copied: %s %s", command[0],
                             cause ? "cannot start" : "failed");
}

fsc_status clipboard_copy_picture(const fsc_frame *frame, const save_options *options,
                                  fsc_error *error)
{
    const char *const *command = choose_command();
    if (!command) {
        return clipboard_check(error);
    }
    char *folder = NULL;
    const int cause = os_temporary_folder_make(&folder);
    char *path = cause == 0 ? os_path_join(folder, "copy.png") : NULL;
    fsc_status status = path ? save_image(path, frame, options, NULL, error)
                             : fsc_fail(error, FSC_ERROR_IO, "cannot write a temporary file: %s",
                                        strerror(cause ? cause : ENOMEM));
    if (status == FSC_OK) {
        status = run_command(command, path, error);
    }
    free(path);
    os_temporary_folder_remove(folder);
    return status;
}
