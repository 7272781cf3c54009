/* The named things that a key or a button can do. They change the workbench and need no window. */
#ifndef VIEWER_INPUT_COMMANDS_H
#define VIEWER_INPUT_COMMANDS_H

#include "viewer/model/workbench.h"

/* Ends with a NULL name. */
const key_command *commands_all(void);
/* NULL if there is none. */
const key_command *commands_find(const char *name);
/* Whether what the command switches is on. */
bool commands_is_on(const workbench *bench, const key_command *command);

/* Runs a command as one step of the history, and shows why if it could not be done. */
void commands_run(workbench *bench, const key_command *command);
void commands_release(workbench *bench, const key_command *command);

#endif
