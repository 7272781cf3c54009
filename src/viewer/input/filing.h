/* The commands that open, save and copy. Each has the form of key_command's `run`. */
#ifndef VIEWER_INPUT_FILING_H
#define VIEWER_INPUT_FILING_H

#include "viewer/model/workbench.h"

/* `kind` is ASK_FILE or ASK_FOLDER. */
fsc_status filing_open(workbench *bench, int kind, fsc_error *error);

#endif
