/* Puts a picture on the clipboard, as a PNG. GLFW copies only text, so wl-copy or xclip does it,
 * and keeps the picture there after the viewer has ended. */
#ifndef VIEWER_MODEL_FILES_CLIPBOARD_H
#define VIEWER_MODEL_FILES_CLIPBOARD_H

#include "io/save.h"

/* Fails, and says what to install, if neither program can serve. */
fsc_status clipboard_check(fsc_error *error);
/* Any thread may call it. It waits for the program. */
fsc_status clipboard_copy_picture(const fsc_frame *frame, const save_options *options,
                                  fsc_error *error);

#endif
