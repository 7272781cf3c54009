/* The commands that open, save and copy. Most have the form of key_command's `run`. */
#ifndef VIEWER_INPUT_FILING_H
#define VIEWER_INPUT_FILING_H

#include "viewer/model/workbench.h"

/* `kind` is ASK_FILE or ASK_FOLDER. */
fsc_status filing_open(workbench *bench, int kind, fsc_error *error);
/* Opens the latest of the recent files that is not open. */
fsc_status filing_open_last(workbench *bench, int unused, fsc_error *error);
void filing_open_recent(workbench *bench, int index);
fsc_status filing_forget_recent(workbench *bench, int unused, fsc_error *error);

/* Opens the choice of a format. From there, or with no panel, it asks for the name. */
fsc_status filing_save_as(workbench *bench, int unused, fsc_error *error);
/* What that would save. It runs nothing. */
fsc_status filing_describe_result(const workbench *bench, value_summary *values, fsc_error *error);

fsc_status filing_copy_result(workbench *bench, int unused, fsc_error *error);
/* As -f takes it. */
fsc_status filing_copy_chain(workbench *bench, int unused, fsc_error *error);

#endif
